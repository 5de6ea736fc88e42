/** Turns TypeScript's "Cannot find name 'console'" and its like into advice on what to use on a board. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { libraryMessages } from "../../../diagnostics/catalogue/typescript-library.ts";
import { sourceMessages } from "../../../diagnostics/catalogue/typescript-source.ts";
import type { Message } from "../../../diagnostics/message.ts";
import type { Host } from "../../compilation.ts";
import { shippedFiles } from "./shipped.ts";

const NAME_NOT_FOUND = [2304, 2552, 2580, 2583, 2584, 2585, 2591, 2693];
const PROPERTY_NOT_FOUND = [2339, 2550, 2551];

type Advice = readonly [names: string, message: (name: string) => Message];

const GLOBALS: readonly Advice[] = [
  ["console alert document window", libraryMessages["use-print"]],
  ["prompt confirm", libraryMessages["use-input"]],
  ["setTimeout setInterval requestAnimationFrame Date performance", libraryMessages["use-wait"]],
  ["Promise fetch", say["no-async"]],
  ["Error RangeError TypeError", say["no-exceptions"]],
  ["NaN", say["number-too-large"]],
  ["parseFloat Float32Array Float64Array", say["no-fractions"]],
  ["Uint8ClampedArray Uint16Array Int32Array Uint32Array ArrayBuffer DataView", libraryMessages["use-int16array"]],
  [
    "JSON WeakMap WeakSet process require eval globalThis Function RegExp BigInt isNaN isFinite structuredClone",
    libraryMessages["not-on-board"],
  ],
];

const METHODS: readonly Advice[] = [
  ["reduceRight copyWithin subarray toSpliced with", libraryMessages["use-loop"]],
  [
    "match matchAll search normalize codePointAt localeCompare toLocaleString toPrecision",
    libraryMessages["not-on-board"],
  ],
];

const MATH: readonly Advice[] = [
  ["sin cos tan atan atan2 PI E hypot log log2 log10 exp", libraryMessages["use-whole-maths"]],
];

function advise(table: readonly Advice[], name: string, shown = name): Message | undefined {
  return table.find(([names]) => names.split(" ").includes(name))?.[1](shown);
}

function nodeAt(parent: TS.Node, position: number): TS.Node {
  const child = parent.forEachChild((it) => (it.pos <= position && position < it.end ? it : undefined));
  return child ? nodeAt(child, position) : parent;
}

/** `code` and `position` are those of an error of TypeScript's. */
export function missingLibrary(
  host: Host,
  file: TS.SourceFile,
  position: number,
  code: number,
): { node: TS.Node; message: Message } | undefined {
  const node = nodeAt(file, position);
  if (!host.ts.isIdentifier(node)) return undefined;
  const { parent, text } = node;
  let message: Message | undefined;
  if (NAME_NOT_FOUND.includes(code)) {
    const isOnBoard = new RegExp(`^export \\w+ ${text}\\b`, "m").test(shippedFiles(host).board.text);
    message = isOnBoard ? sourceMessages["import-missing"](text) : advise(GLOBALS, text);
  } else if (PROPERTY_NOT_FOUND.includes(code) && host.ts.isPropertyAccessExpression(parent)) {
    const owner = parent.expression.getText();
    message = owner === "Math" ? advise(MATH, text, `Math.${text}`) : advise(METHODS, text);
    if (["Math", "Number", "String", "Array", "Object"].includes(owner)) {
      message ??= libraryMessages["not-on-board"](`${owner}.${text}`);
    }
  }
  return message && { node, message };
}
