import type { Command } from "commander";
import { needsSlots, spellSlots } from "../../basic/parts.ts";
import { programBytes } from "../../basic/program.ts";
import { pushWords } from "../../diagnostics/catalogue/board-reports.ts";
import { pushHelp as help } from "../../diagnostics/catalogue/help.ts";
import { serverMessages } from "../../diagnostics/catalogue/server.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf } from "../../firmware/firmware.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import { printDiagnostics, printNotice, printResult, say } from "../console.ts";
import { addExamples, addReadOptions, targetOption, wholeNumber } from "../options.ts";

interface PushFlags extends ReadChoices {
  readonly url: string;
  readonly target?: Firmware;
  readonly timeout?: number;
}

async function push(argument: string, flags: PushFlags): Promise<void> {
  const { target = firmwareOf(DEFAULT_TARGET), timeout = 10 } = flags;
  const { openSource } = await import("../../source/source.ts");
  const { parseEndpoint, post, postedForm, requireAccepted } = await import("../../server/push.ts");
  const url = parseEndpoint(flags.url);
  const source = await openSource(argument, flags);
  const { program, parts, diagnostics } = source.programFor(target);
  if (needsSlots(parts))
    throw programFailure(serverMessages["push-needs-slots"](spellSlots(parts.map(({ slot }) => slot))));
  printDiagnostics([...(source.listing?.diagnostics ?? []), ...diagnostics]);

  const answer = await post(url, postedForm(program, target), timeout);
  for (const line of answer.lines) printResult(printable(line));
  requireAccepted(url, answer);
  const [name, bytes] = [printable(source.name), programBytes(program.lines)];
  printNotice(say(pushWords.sent(name, bytes, target.name, url.origin, answer.status)));
}

export function define(command: Command): void {
  command
    .description(say(help.about))
    .argument("<source>", say(help.source))
    .requiredOption("--url <url>", say(help.url))
    .addOption(targetOption())
    .option("--timeout <seconds>", say(help.timeout), wholeNumber("--timeout", 1, 600))
    .action(push);
  addReadOptions(command);
  addExamples(command, [
    "push game.ts --url http://localhost:8080/hanako",
    "push ososugi --target 1.2 --url https://example.com/post",
  ]);
}
