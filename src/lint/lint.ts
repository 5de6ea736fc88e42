import { deepestBrackets } from "../analysis/flow.ts";
import type { Part } from "../basic/parts.ts";
import { dataBytes, lineCost, listedLine, type Program, programBytes } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { lintMessages } from "../diagnostics/catalogue/lint.ts";
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { examineParts } from "./parts.ts";
import type { Finding } from "./rule.ts";
import { RULE_IDS, RULES } from "./rules.ts";
import { examine, type Subject } from "./subject.ts";

export interface LintOptions {
  readonly target: Firmware;
  /** Ids of rules to leave out. */
  readonly disabled?: readonly string[];
  /** Where a stretch of a line's text stands in the user's file. Without it, diagnostics have only `basicLine`. */
  readonly locate?: (basicLine: number, span: Span, slot?: number) => Place | undefined;
}

/** What a program uses of each of the board's limits. */
export interface Usage {
  readonly bytes: number;
  /** Negative when the program does not fit. */
  readonly freeBytes: number;
  /** In the spare part of the program area. */
  readonly dataBytes: number;
  readonly longestLine: number;
  readonly bracketDepth: number;
  readonly forDepth: number;
  /** With recursion, the depth when no subroutine calls itself. */
  readonly gosubDepth: number;
  /** False when recursion, a computed jump or a mistake leaves the two depths as lower bounds. */
  readonly depthsExact: boolean;
  /** Costliest first. */
  readonly lineBytes: readonly { readonly line: number; readonly bytes: number }[];
}

interface LintReport {
  /** In the order of the program. An error means that the board would fail there. */
  readonly diagnostics: readonly Diagnostic[];
  readonly usage: Usage;
}

/** Past this, more findings of one rule tell nothing new. */
const MAX_FINDINGS_PER_RULE = 100;

/** In the order of the program. */
export function findingsIn(subject: Subject, disabled: readonly string[]): (Finding & { message: Message })[] {
  const found = RULE_IDS.filter((id) => !disabled.includes(id)).flatMap((id) => {
    const word = lintMessages[id] as (...values: readonly unknown[]) => Message;
    const findings: Finding[] = [...RULES[id](subject)];
    findings.sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
    return findings
      .slice(0, MAX_FINDINGS_PER_RULE)
      .map((finding) => ({ ...finding, message: word(...finding.values) }));
  });
  return found.sort((a, b) => a.line.number - b.line.number || (a.span?.start ?? 0) - (b.span?.start ?? 0));
}

/** Finds what the target would find after the upload. */
export function lint(program: Program, options: LintOptions): LintReport {
  return reportOn(examine(program.lines, options.target), program, options);
}

/** A report for each part of a program, or one for a program that has no parts. */
export function lintParts(
  { program, parts }: { readonly program: Program; readonly parts: readonly Part[] },
  options: LintOptions,
): LintReport[] {
  if (parts.length === 0) return [lint(program, options)];
  return examineParts(parts, options.target).map((subject, index) =>
    reportOn(subject, (parts[index] as Part).program, options),
  );
}

function reportOn(subject: Subject, program: Program, { disabled = [], locate }: LintOptions): LintReport {
  const diagnostics = findingsIn(subject, disabled).map(({ severity, message, line, span, fix }): Diagnostic => {
    const place = locate?.(line.number, span ?? { start: 0, end: line.text.length }, subject.slot);
    const replaced = fix && locate?.(line.number, fix.span, subject.slot);
    return {
      severity,
      message,
      place,
      basicLine: line.number,
      ...(replaced && { fix: { place: replaced, text: fix.text } }),
    };
  });
  return { diagnostics, usage: usageOf(subject, program) };
}

function usageOf({ target, flow, stacks }: Subject, { lines, data }: Program): Usage {
  const bytes = programBytes(lines);
  return {
    bytes,
    freeBytes: target.limits.programBytes - bytes,
    dataBytes: dataBytes(data),
    longestLine: lines.reduce((longest, line) => Math.max(longest, listedLine(line).length), 0),
    bracketDepth: deepestBrackets(flow),
    forDepth: stacks.forDepth,
    gosubDepth: stacks.gosubDepth,
    depthsExact: stacks.complete && !stacks.recurses && flow.lines.length === lines.length,
    lineBytes: lines
      .map(({ number, text }) => ({ line: number, bytes: lineCost(text.length) }))
      .sort((a, b) => b.bytes - a.bytes),
  };
}
