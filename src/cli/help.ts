// Commander speaks English only. This gives its headings and its errors in the user's language.
import { type Command, type CommanderError, Help } from "commander";
import { callMessages } from "../diagnostics/catalogue/cli.ts";
import type { Message } from "../diagnostics/message.ts";
import { displayWidth } from "../diagnostics/render.ts";
import { say } from "./console.ts";

const JAPANESE_HEADINGS: Readonly<Record<string, string>> = {
  "Usage:": "使い方:",
  "Arguments:": "引数:",
  "Options:": "オプション:",
  "Global Options:": "共通のオプション:",
  "Commands:": "コマンド:",
};

function withDetails(english: string): string {
  return say({ en: english, ja: english.replace(/\bdefault: /, "既定: ").replace(/\bchoices: /, "候補: ") });
}

/** Call before adding commands, which inherit it. */
export function localiseHelp(program: Command): Command {
  const plain = new Help();
  return program
    .helpOption("-h, --help", say({ en: "show this help", ja: "このヘルプを表示する" }))
    .helpCommand("help [command]", say({ en: "Show a command's help", ja: "コマンドのヘルプを表示する" }))
    .configureOutput({ outputError: () => {} })
    .configureHelp({
      showGlobalOptions: true,
      displayWidth,
      styleTitle: (title) => say({ en: title, ja: JAPANESE_HEADINGS[title] ?? title }),
      subcommandTerm: (command) => command.name(),
      optionDescription: (option) => withDetails(plain.optionDescription(option)),
      argumentDescription: (argument) => withDetails(plain.argumentDescription(argument)),
    });
}

/** Commander gives the names at fault only inside its sentence. `command` is the one whose help would set it right. */
export function callMessage({ code, message }: CommanderError, command: string): Message {
  const [sentence = "", similar] = message.split(/\n\(Did you mean (?:one of )?(.*)\?\)$/);
  const name = /'(.*)'/s.exec(sentence)?.[1] ?? "";
  switch (code) {
    case "commander.unknownCommand":
      return callMessages["unknown-command"](name, command, similar);
    case "commander.unknownOption":
      return callMessages["unknown-option"](name, command, similar);
    case "commander.missingArgument":
      return callMessages["missing-argument"](`<${name}>`, command);
    case "commander.missingMandatoryOptionValue":
      return callMessages["missing-argument"](name, command);
    case "commander.optionMissingArgument":
      return callMessages["missing-value"](name, command);
    case "commander.excessArguments":
      return callMessages["extra-arguments"](command);
    case "commander.conflictingOption": {
      const [first = "", second = ""] = sentence.match(/--[\w-]+/g) ?? [];
      return callMessages["conflicting-options"](first, second);
    }
    default:
      return callMessages["bad-call"](sentence.replace(/^error: /, ""), command);
  }
}
