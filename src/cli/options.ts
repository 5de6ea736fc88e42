import { type Command, Option } from "commander";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { DEFAULT_TARGET } from "../firmware/firmware.ts";
import { say } from "./console.ts";

/** `--target`, parsed to a Firmware. It stays undefined when not given. */
export function targetOption(description?: string): Option {
  const usual = say({
    en: `firmware: 1.0 to 1.6, or a release such as 1.2.1 (default: ${DEFAULT_TARGET})`,
    ja: `ファームウェア: 1.0〜1.6、または 1.2.1 のようなリリース (既定: ${DEFAULT_TARGET})`,
  });
  return new Option("-t, --target <version>", description ?? usual).argParser(requireFirmware);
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

/** Ends a command's help with command lines to copy, each without the leading `ichigo`. */
export function addExamples(command: Command, examples: readonly string[]): void {
  const lines = examples.map((example) => `  ichigo ${example}`);
  command.addHelpText("after", ["", say({ en: "Examples:", ja: "例:" }), ...lines].join("\n"));
}
