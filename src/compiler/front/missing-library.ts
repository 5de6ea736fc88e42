/** Turns TypeScript's "Cannot find name 'console'" and its like into advice on what to use on a board. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import { libraryMessages } from "../../diagnostics/catalogue/typescript-library.ts";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import type { Message } from "../../diagnostics/message.ts";
import { ts } from "./typescript.ts";

const NAME_NOT_FOUND = [2304, 2552, 2580, 2583, 2584, 2585, 2591, 2693];
const PROPERTY_NOT_FOUND = [2339, 2550, 2551];
const READ_ONLY = 2540;

type Advice = readonly [names: string, message: (name: string) => Message];

const GLOBALS: readonly Advice[] = [
  ["console alert document window", libraryMessages["use-print"]],
  ["prompt confirm parseInt", libraryMessages["use-input"]],
  ["setTimeout setInterval requestAnimationFrame Date performance", libraryMessages["use-wait"]],
  ["Promise fetch", say["no-async"]],
  ["Error RangeError TypeError", say["no-exceptions"]],
  ["NaN Infinity", say["number-too-large"]],
  ["parseFloat Float32Array Float64Array", say["no-fractions"]],
  ["Object JSON Symbol", say["no-objects"]],
  [
    "Map Set WeakMap Int8Array Uint8Array Uint8ClampedArray Uint16Array Int32Array Uint32Array ArrayBuffer DataView",
    libraryMessages["use-int16array"],
  ],
  ["process require eval globalThis Function RegExp BigInt isNaN isFinite", libraryMessages["not-on-board"]],
];

const METHODS: readonly Advice[] = [
  ["push pop shift unshift splice concat slice", libraryMessages["fixed-length"]],
  [
    "forEach map filter reduce some every find findIndex sort reverse join entries keys values at lastIndexOf set",
    libraryMessages["use-loop"],
  ],
  [
    "padStart padEnd toFixed toUpperCase toLowerCase substring split trim replace startsWith endsWith fromCharCode",
    libraryMessages["use-formats"],
  ],
];

const MATH: readonly Advice[] = [
  ["random", libraryMessages["use-random"]],
  ["floor ceil round", libraryMessages["use-trunc"]],
  ["sin cos tan atan atan2 PI E sqrt hypot pow log exp", libraryMessages["use-whole-maths"]],
];

function advise(table: readonly Advice[], name: string, shown = name): Message | undefined {
  return table.find(([names]) => names.split(" ").includes(name))?.[1](shown);
}

function nodeAt(parent: TS.Node, position: number): TS.Node {
  const child = ts.forEachChild(parent, (it) => (it.pos <= position && position < it.end ? it : undefined));
  return child ? nodeAt(child, position) : parent;
}

function declares(file: TS.SourceFile, name: string): boolean {
  return new RegExp(`^export \\w+ ${name}\\b`, "m").test(file.text);
}

/** `code` and `position` are those of an error of TypeScript's. */
export function missingLibrary(
  file: TS.SourceFile,
  position: number,
  code: number,
  board: TS.SourceFile,
): { node: TS.Node; message: Message } | undefined {
  const node = nodeAt(file, position);
  if (!ts.isIdentifier(node)) return undefined;
  const { parent, text } = node;
  let message: Message | undefined;
  if (NAME_NOT_FOUND.includes(code)) {
    message = declares(board, text) ? sourceMessages["import-missing"](text) : advise(GLOBALS, text);
  } else if (code === READ_ONLY && text === "length") {
    message = libraryMessages["fixed-length"]("length =");
  } else if (PROPERTY_NOT_FOUND.includes(code) && ts.isPropertyAccessExpression(parent)) {
    const owner = parent.expression.getText();
    if (owner === "Math") message = advise(MATH, text, `Math.${text}`);
    else message = advise(METHODS, text);
    if (["Math", "Number", "String", "Array", "Int16Array"].includes(owner)) {
      message ??= libraryMessages["not-on-board"](`${owner}.${text}`);
    }
  }
  return message && { node, message };
}
