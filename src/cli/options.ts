import { type Command, Option } from "commander";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { sharedHelp } from "../diagnostics/catalogue/help.ts";
import { partWords } from "../diagnostics/catalogue/parts.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { DEFAULT_TARGET } from "../firmware/firmware.ts";
import { expandWildcards } from "../host/windows.ts";
import { ENCODINGS, FORMATS } from "../listing/listing.ts";
import { readSlots } from "../source/slots.ts";
import { say } from "./console.ts";

/** `--target`, parsed to a Firmware. It stays undefined when not given. */
export function targetOption(description?: string): Option {
  const usual = say(sharedHelp.target(DEFAULT_TARGET));
  return new Option("-t, --target <version>", description ?? usual).argParser(requireFirmware);
}

/** As `targetOption`, but it also takes "all". */
export function targetOrAllOption(): Option {
  const description = say(sharedHelp.targetOrAll(DEFAULT_TARGET));
  return targetOption(description).argParser((name) => (name === "all" ? name : requireFirmware(name)));
}

/** `--slots`, parsed to numbers. Given to `openSource`, they are checked against each firmware that is built for. */
export function slotsOption(description = say(partWords.slotsHelp)): Option {
  return new Option("--slots <0-3>", description).argParser((text) => readSlots(text));
}

export function formatOption(description: string): Option {
  return new Option("-f, --format <bas|bin|image>", description).argParser(oneOf("--format", FORMATS));
}

/** Collects the files of a `<file...>` argument. */
export function addFiles(path: string, earlier: string[] = []): string[] {
  return [...earlier, ...(process.platform === "win32" ? expandWildcards(path) : [path])];
}

export function wholeNumber(flag: string, least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^-?\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw callFailure(commonMessages["bad-number"](flag, value, least, most));
  };
}

export function oneOf<Choice extends string>(flag: string, choices: readonly Choice[]): (value: string) => Choice {
  return (value) => {
    const choice = choices.find((candidate) => candidate === value);
    if (choice !== undefined) return choice;
    throw callFailure(commonMessages["bad-choice"](flag, value, choices.join(", ")));
  };
}

/** Other names that people know the encodings by, without case or punctuation. */
const ENCODING_ALIASES: ReadonlyMap<string, string> = new Map([
  ...ENCODINGS.map((name) => [name.replace(/[-_]/, ""), name] as const),
  ["sjis", "shift_jis"],
  ["cp932", "shift_jis"],
  ["utf16", "utf-16le"],
  ["latin1", "raw"],
  ["binary", "raw"],
]);

/** The options of every command that reads a listing. Its options then extend `ReadChoices`. */
export function addReadOptions(command: Command): Command {
  const encodings = ENCODINGS.join(", ");
  return command
    .option("--encoding <name>", say(sharedHelp.encoding(encodings)), (name) =>
      oneOf("--encoding", ENCODINGS)(ENCODING_ALIASES.get(name.toLowerCase().replace(/[-_]/g, "")) ?? name),
    )
    .option("--program <n|all>", say(sharedHelp.program), (value) =>
      value === "all" ? value : wholeNumber("--program", 1, 9999)(value),
    )
    .option("--trim-comments", say(sharedHelp.trimComments))
    .option("--hex-glyphs", say(sharedHelp.hexGlyphs));
}

/** Ends a command's help with command lines to copy, each without the leading `ichigo`. */
export function addExamples(command: Command, examples: readonly string[]): void {
  const lines = examples.map((example) => `  ichigo ${example}`);
  command.addHelpText("after", ["", say(sharedHelp.examples), ...lines].join("\n"));
}
