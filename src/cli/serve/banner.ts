import { displayWidth, printable } from "../../diagnostics/render.ts";
import type { RunningServer } from "../../server/server.ts";
import {
  ADD_ONS,
  type AddOn,
  fetchLines,
  HTTP_PORT,
  isLoopback,
  OLDEST_FOR_ADD_ONS,
  postLines,
} from "../../web/add-ons.ts";
import type { Summary } from "../../web/protocol.ts";
import { painterFor, say } from "../console.ts";

type Listener = Omit<RunningServer, "programs" | "close">;

const paint = painterFor(process.stdout);

export function describeState({ state, oldest }: Summary): string {
  return say(
    {
      ready: { en: `firmware ${oldest} and later`, ja: `ファームウェア ${oldest} 以降` },
      building: { en: "still building", ja: "ビルド中" },
      broken: { en: "has errors, not served", ja: "エラーがあるため配信しません" },
      clash: { en: "name clash, not served", ja: "名前が重なっているため配信しません" },
    }[state],
  );
}

function programTable(programs: readonly Summary[]): string[] {
  if (programs.length === 0) {
    return [
      say({
        en: "No programs yet. Save one in the folder.",
        ja: "プログラムがまだありません。フォルダーに保存してください。",
      }),
    ];
  }
  const files = programs.map((program) => printable(program.files.join(", ")));
  const nameWidth = Math.max(...programs.map(({ name }) => name.length));
  const fileWidth = Math.max(...files.map(displayWidth));
  const rows = programs.map((program, index) => {
    const file = files[index] ?? "";
    const padded = file + " ".repeat(fileWidth - displayWidth(file));
    return `  /${program.name.padEnd(nameWidth)}  ${paint("faint", padded)}  ${describeState(program)}`;
  });
  return [say({ en: "Programs:", ja: "プログラム:" }), ...rows];
}

/** On port 80 the two add-ons take the same lines. */
function forEachAddOn(port: number, linesFor: (addOn: AddOn) => string[]): string[] {
  return (port === HTTP_PORT ? ADD_ONS.slice(0, 1) : ADD_ONS).flatMap((addOn) => {
    const label = port === HTTP_PORT ? ADD_ONS.join(", ") : addOn.padEnd(ADD_ONS[0].length);
    const lead = (index: number): string => (index === 0 ? label : " ".repeat(label.length));
    return linesFor(addOn).map((line, index) => `  ${lead(index)}  ${paint("strong", line)}`);
  });
}

function reach({ hosts, port, onEveryInterface }: Listener): string[] {
  const listening = onEveryInterface
    ? say({
        en: `Listening on all interfaces, port ${port}: anyone on this network can connect. --host narrows that.`,
        ja: `すべてのインターフェースのポート ${port} で待ち受けます。同じネットワークのだれでも接続できます (--host で限定)。`,
      })
    : say({
        en: `Listening on ${hosts[0]} only, port ${port}.`,
        ja: `${hosts[0]} のポート ${port} だけで待ち受けます。`,
      });
  const alone = say({
    en: "No board can reach this address: it works on this machine alone.",
    ja: "このアドレスはこのマシンの中でしか使えないため、本体からは接続できません。",
  });
  return hosts.every(isLoopback) ? [listening, paint("warning", alone)] : [listening];
}

/** What `serve` prints at the start: the programs, and for each address what to open and what to type. */
export function banner(listener: Listener, programs: readonly Summary[], inbox: string | undefined): string {
  const { hosts, port } = listener;
  const example = programs.find(({ state }) => state === "ready" || state === "building")?.name ?? "";
  const fetching = hosts.map((host) => [
    `${say({ en: "In a browser:", ja: "ブラウザー:" })} http://${host}:${port}/`,
    say({ en: "On the IchigoJam:", ja: "IchigoJam で入力:" }),
    ...forEachAddOn(port, (addOn) => fetchLines(addOn, { host, port }, example)),
  ]);
  const posting = (folder: string): string[] => [
    say({ en: `To hand a program in to ${folder}:`, ja: `プログラムを ${folder} に提出するには:` }),
    ...forEachAddOn(port, (addOn) => postLines(addOn, { host: hosts[0] ?? "", port }, "NAME")),
  ];
  const { release } = OLDEST_FOR_ADD_ONS;
  const hints = say({
    en: `With no name after the slash, the board gets a menu. /1.2/NAME picks a firmware.
The add-ons need firmware ${release} or later. For 1.0, use ichigo flash.
Ctrl-C stops the server.`,
    ja: `/ のあとに名前を付けなければ一覧が届きます。/1.2/NAME でファームウェアを選べます。
MixJuice と MicJack にはファームウェア ${release} 以降が必要です。1.0 には ichigo flash を使ってください。
Ctrl-C で終了します。`,
  });
  const inboxes = inbox === undefined ? [] : [posting(printable(inbox))];
  const paragraphs = [reach(listener), programTable(programs), ...fetching, ...inboxes, [hints]];
  return paragraphs.map((lines) => lines.join("\n")).join("\n\n");
}
