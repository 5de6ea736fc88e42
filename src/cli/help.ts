// Commander speaks English only. This gives its headings and its errors in the user's language.

import { type Command, type CommanderError, Help } from "commander";
import { callMessages } from "../diagnostics/catalogue/cli.ts";
import { programHelp } from "../diagnostics/catalogue/help.ts";
import type { Message } from "../diagnostics/message.ts";
import { displayWidth } from "../diagnostics/render.ts";
import { say } from "./console.ts";

/** Call before adding commands, which inherit it. */
export function localiseHelp(program: Command): Command {
  const plain = new Help();
  return program
    .helpOption("-h, --help", say(programHelp.help))
    .helpCommand("help [command]", say(programHelp.helpCommand))
    .configureOutput({ outputError: () => {} })
    .configureHelp({
      showGlobalOptions: true,
      displayWidth,
      styleTitle: (title) => say(programHelp.heading(title)),
      subcommandTerm: (command) => command.name(),
      optionDescription: (option) => say(programHelp.details(plain.optionDescription(option))),
      argumentDescription: (argument) => say(programHelp.details(plain.argumentDescription(argument))),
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
