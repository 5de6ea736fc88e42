/** `run --profile`: who pays for each statement, and the report. */

import { basename } from "node:path";
import { mappingAt } from "../../debugger/mappings.ts";
import { type Attribute, type Cost, type Profile, Profiler } from "../../debugger/profiler.ts";
import { profileWords as words } from "../../diagnostics/catalogue/debugger.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import { displayWidth, printable } from "../../diagnostics/render.ts";
import type { Board } from "../../emulator/board.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { decodeText } from "../../listing/encoding.ts";
import { bundledPath } from "../../source/bundled.ts";
import { openSource, readIfPresent } from "../../source/source.ts";
import { padded } from "../columns.ts";
import { say } from "../console.ts";
import { type Opened, type ProgramOptions, programIn } from "./programs.ts";

const ROWS_SHOWN = 10;
const LONGEST_TEXT = 48;

export function startProfiler(board: Board, programs: readonly Opened[]): Profiler {
  const attribute: Attribute = ({ line, offset, slot }) => {
    const opened = programIn(programs, slot);
    const isOwn = slot === undefined || opened?.slot === slot || opened?.parts.some((part) => part.slot === slot);
    // The first program also stands in slot 0 when others are given.
    const { compilation, placeOf } = (isOwn || slot === 0 ? opened : undefined) ?? {};
    const mapping = mappingAt(compilation?.mappings ?? [], { line, offset, slot });
    if (mapping?.charge === "caller") return "caller";
    if (mapping) return { name: "(main)", ...mapping.charge, place: mapping.charge?.call ?? mapping.place };
    const place = placeOf?.(line, { start: offset, end: offset + 1 }, slot);
    const number = /^\s*(\d+)/.exec(place?.lineText ?? "")?.[1] ?? line;
    const isFirst = opened === programs[0] && place && !opened?.path.endsWith(".img");
    return { name: slot === undefined || isFirst ? `${number}` : `${slot}:${number}`, place };
  };
  return new Profiler(board, attribute);
}

/** Methods of several classes may share a name. */
function nameOf({ name, declared }: Cost, { functions }: Profile): string {
  return declared && functions.filter((other) => other.name === name).length > 1 ? `${name}:${declared.line}` : name;
}

const totalOf = ({ functions }: Profile): number => functions.reduce((sum, { seconds }) => sum + seconds, 0);
const rounded = (seconds: number): number => Number(seconds.toFixed(6));

/** A function with less of the time is not worth the bytes. */
const LEAST_SHARE = 0.1;
const MOST_TRIED = 3;
/** A call of machine code takes a few statements, so a shorter function gains nothing unless it loops. */
const LEAST_BYTES_WITHOUT_LOOP = 100;

export interface Suggestion {
  readonly name: string;
  readonly bytes: number;
}

/** The costliest function that the compiler takes with `@native` on it. Only building it so can tell. */
export async function suggestNative(
  profile: Profile,
  main: Opened | undefined,
  target: Firmware,
  options: ProgramOptions,
): Promise<Suggestion | undefined> {
  if (!main?.compilation || options.native === false || bundledPath(main.path)) return undefined;
  const { nativeBytes, nativeFunctions, nativeLoops } = main.compilation;
  const isWorthIt = ({ name, seconds }: Cost): boolean =>
    seconds >= LEAST_SHARE * totalOf(profile) &&
    !name.startsWith("(") &&
    !nativeFunctions.some((it) => it.name === name);
  for (const cost of profile.functions.filter(isWorthIt).slice(0, MOST_TRIED)) {
    const readFile = (path: string): Uint8Array | undefined => {
      const bytes = readIfPresent(path);
      if (!bytes) return undefined;
      const lines = decodeText(bytes, path, options.encoding).split(/(?<=\n)/);
      const isMarked = (at: number): boolean => path === cost.declared?.file && at + 1 === cost.declared.line;
      return new TextEncoder().encode(
        lines.map((line, at) => (isMarked(at) ? `/** @native */ ${line}` : line)).join(""),
      );
    };
    try {
      const { compilation } = (await openSource(main.path, { slots: options.slots, readFile })).programFor(target);
      const gains =
        compilation &&
        (compilation.nativeLoops > nativeLoops || compilation.nativeBytes >= nativeBytes + LEAST_BYTES_WITHOUT_LOOP);
      if (gains) return { name: nameOf(cost, profile), bytes: compilation.budget.bytes };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  }
  return undefined;
}

export function profileJson(profile: Profile, suggestion?: Suggestion): object {
  return {
    suggestNative: suggestion?.name,
    profile: profile.functions.map((cost) => ({ name: nameOf(cost, profile), seconds: rounded(cost.seconds) })),
    profileLines: profile.lines.flatMap(({ place, seconds }) =>
      place ? { file: place.file, line: place.line, seconds: rounded(seconds) } : [],
    ),
    waitingSeconds: rounded(profile.waitingSeconds),
  };
}

export function profileRows(profile: Profile, suggestion?: Suggestion): string[] {
  const isCompiled = profile.functions.some(({ name }) => !/^\d/.test(name));
  const total = totalOf(profile);
  const table = (
    heading: string,
    costs: readonly Cost[],
    name: (cost: Cost) => string,
    showsText: boolean,
  ): string[] => {
    const shown = costs.slice(0, ROWS_SHOWN);
    const width = Math.max(...shown.map((cost) => displayWidth(name(cost))));
    const rows = shown.map((cost) => {
      const text = showsText ? (cost.place?.lineText.replace(isCompiled ? /^\s*/ : /^[\s\d]*/, "") ?? "") : "";
      const label = padded(name(cost), width);
      const figures = `${cost.seconds.toFixed(3).padStart(10)} ${((100 * cost.seconds) / total).toFixed(0).padStart(4)}%`;
      return printable(
        `${figures}  ${label}  ${text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}...` : text}`,
      ).trimEnd();
    });
    return rows.length > 0 ? ["", `${say(words.columns)}  ${heading}`, ...rows] : [];
  };
  const lineOf = ({ place, name }: Cost): string => (place ? `${basename(place.file)}:${place.line}` : name);
  return [
    "",
    say(words.totals(total.toFixed(3), profile.waitingSeconds.toFixed(3))),
    ...table(
      say(isCompiled ? words.function : words.line),
      profile.functions,
      (cost) => nameOf(cost, profile),
      !isCompiled,
    ),
    ...(isCompiled ? table(say(words.line), profile.lines, lineOf, true) : []),
    ...(suggestion ? ["", say(words.suggestion(suggestion.name, suggestion.bytes))] : []),
  ];
}
