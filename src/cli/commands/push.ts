import type { Command } from "commander";
import { programBytes } from "../../basic/program.ts";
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
  const { program, diagnostics } = source.programFor(target);
  printDiagnostics([...(source.listing?.diagnostics ?? []), ...diagnostics]);

  const answer = await post(url, postedForm(program, target), timeout);
  for (const line of answer.lines) printResult(printable(line));
  requireAccepted(url, answer);
  const [name, bytes] = [printable(source.name), programBytes(program.lines)];
  printNotice(
    say({
      en: `Sent ${name} (${bytes} bytes, firmware ${target.name}) to ${url.origin}, which answered ${answer.status}.`,
      ja: `${name} (${bytes} バイト、ファームウェア ${target.name}) を ${url.origin} に送りました。応答は ${answer.status} です。`,
    }),
  );
}

export function define(command: Command): void {
  command
    .description(
      say({
        en: "Check a program and post it, as MJ POST does, to an inbox or a sharing site",
        ja: "プログラムを検査し、MJ POST と同じ形で受信箱や共有サイトへ送る",
      }),
    )
    .argument(
      "<source>",
      say({ en: "a .ts file, a listing or a bundled game", ja: ".ts ファイル、リスト、同梱のゲーム" }),
    )
    .requiredOption("--url <url>", say({ en: "where to post, by HTTP or HTTPS", ja: "送り先 (HTTP または HTTPS)" }))
    .addOption(targetOption())
    .option(
      "--timeout <seconds>",
      say({ en: "give up after this long (default: 10)", ja: "応答を待つ秒数 (既定: 10)" }),
      wholeNumber("--timeout", 1, 600),
    )
    .action(push);
  addReadOptions(command);
  addExamples(command, [
    "push game.ts --url http://localhost:8080/hanako",
    "push ososugi --target 1.2 --url https://example.com/post",
  ]);
}
