// What the commands that reach a board or the network print when nothing is wrong.
import type { Phrases, Text } from "../message.ts";

export const boardWords = {
  virtual: (firmware: string) => ({ en: `virtual ${firmware}`, ja: `仮想 ${firmware}` }),
  connected: (name: string) => ({
    en: `Connected to ${name}. Esc stops a program; Ctrl-C leaves.`,
    ja: `${name} に接続しました。Esc でプログラムを止め、Ctrl-C で終了します。`,
  }),
  pulled: (bytes: number, file: string) => ({
    en: `Read ${bytes} bytes into ${file}`,
    ja: `${bytes} バイトを読み出して ${file} に保存しました`,
  }),
  watching: { en: "Watching for changes. Ctrl-C ends.", ja: "変更を監視しています。Ctrl-C で終了します。" },
  replaceSlot: (slot: number, title: string) => ({
    en: `Slot ${slot} holds "${title}". Replace it? [y/N] `,
    ja: `スロット ${slot} には「${title}」が入っています。上書きしますか? [y/N] `,
  }),
  replaceData: (slot: number) => ({
    en: `Slot ${slot} holds data or machine code. Replace it? [y/N] `,
    ja: `スロット ${slot} にはデータかマシン語が入っています。上書きしますか? [y/N] `,
  }),
  modelledTime: (time: string) => ({ en: `${time} s (modelled)`, ja: `${time} 秒 (モデル値)` }),
  time: (time: string) => ({ en: `${time} s`, ja: `${time} 秒` }),
  verified: (bytes: number, name: string, firmware: string, method: "bulk" | "type" | "none", time: string) => ({
    en: `Verified ${bytes} bytes on ${name}: firmware ${firmware}, ${{ bulk: "sent in bulk", type: "typed", none: "nothing to send" }[method]}, ${time}`,
    ja: `${name} の ${bytes} バイトを照合しました: ファームウェア ${firmware}、${{ bulk: "一括送信", type: "1 文字ずつ送信", none: "送信は不要" }[method]}、${time}`,
  }),
  unsaved: {
    en: "Switching the board off loses the program. --save N keeps it in a flash slot.",
    ja: "電源を切るとプログラムは消えます。--save N でスロットに保存できます。",
  },
  saved: (save: number) => ({
    en: `Saved in slot ${save} and checked. LRUN${save} starts it.`,
    ja: `スロット ${save} に保存し、照合しました。LRUN${save} で起動できます。`,
  }),
  headings: { en: "#,Port,Firmware,Bytes,Time,Result", ja: "#,ポート,ファームウェア,バイト,時間,結果" },
  failed: (reason: Text) => ({ en: `FAILED: ${reason.en}`, ja: `失敗: ${reason.ja}` }),
  passed: { en: "verified", ja: "照合済み" },
  nextBoard: {
    en: "Connect a board and switch it on, or press Enter if it is on already. Ctrl-C ends.",
    ja: "本体をつないで電源を入れてください。入っているなら Enter を押します。Ctrl-C で終了します。",
  },
  portsLegend: {
    en: "* marks an adapter that a board may be wired to.",
    ja: "* は、本体がつながっていそうな変換器です。",
  },
  backedUp: (name: string, file: string) => ({
    en: `The program found on ${name} is kept in ${file}`,
    ja: `${name} にあったプログラムを ${file} に保存しました`,
  }),
} satisfies Phrases;

export const flashPhases = {
  connecting: { en: "Connecting", ja: "接続中" },
  reading: { en: "Reading the board", ja: "本体から読み込み中" },
  sending: { en: "Sending", ja: "送信中" },
  verifying: { en: "Verifying", ja: "照合中" },
  probing: { en: "Examining", ja: "チェック中" },
  saving: { en: "Saving", ja: "保存中" },
} satisfies Phrases;

export const serveWords = {
  noProgram: (file: string) => ({ en: `${file} holds no program`, ja: `${file} にはプログラムがありません` }),
  received: (path: string, bytes: number, from: string) => ({
    en: `Received ${path} (${bytes} bytes) from ${from}`,
    ja: `${from} から ${path} を受け取りました (${bytes} バイト)`,
  }),
  postFrom: (label: string, from: string) => ({
    en: `POST /${label} from ${from}`,
    ja: `${from} からの POST /${label}`,
  }),
  ready: (range: string) => ({ en: `firmware ${range}`, ja: `ファームウェア ${range}` }),
  span: (first: string, last?: string) => ({
    en: last ? `${first} to ${last}` : `${first} and later`,
    ja: last ? `${first}〜${last}` : `${first} 以降`,
  }),
  building: { en: "still building", ja: "ビルド中" },
  broken: { en: "has errors, not served", ja: "エラーがあるため配信しません" },
  clash: { en: "name clash, not served", ja: "名前が重なっているため配信しません" },
  noPrograms: {
    en: "No programs yet. Save one in the folder.",
    ja: "プログラムがまだありません。フォルダーに保存してください。",
  },
  programs: { en: "Programs:", ja: "プログラム:" },
  listeningEverywhere: (port: number) => ({
    en: `Listening on all interfaces, port ${port}: anyone on this network can connect. --host narrows that.`,
    ja: `すべてのインターフェースのポート ${port} で待ち受けます。同じネットワークのだれでも接続できます (--host で限定)。`,
  }),
  listeningOn: (host: string, port: number) => ({
    en: `Listening on ${host} only, port ${port}.`,
    ja: `${host} のポート ${port} だけで待ち受けます。`,
  }),
  unreachable: {
    en: "No board can reach this address: it works on this machine alone.",
    ja: "このアドレスはこのマシンの中でしか使えないため、本体からは接続できません。",
  },
  inBrowser: { en: "In a browser:", ja: "ブラウザー:" },
  onBoard: { en: "On the IchigoJam:", ja: "IchigoJam で入力:" },
  handIn: (folder: string) => ({
    en: `To hand a program in to ${folder}:`,
    ja: `プログラムを ${folder} に提出するには:`,
  }),
  hints: (release: string) => ({
    en: `With no name after the slash, the board gets a menu. /1.2/NAME picks a firmware.
The add-ons need firmware ${release} or later. For 1.0, use ichigo flash.
Ctrl-C stops the server.`,
    ja: `/ のあとに名前を付けなければ一覧が届きます。/1.2/NAME でファームウェアを選べます。
MixJuice と MicJack にはファームウェア ${release} 以降が必要です。1.0 には ichigo flash を使ってください。
Ctrl-C で終了します。`,
  }),
} satisfies Phrases;

export const pushWords = {
  sent: (name: string, bytes: number, firmware: string, origin: string, status: number) => ({
    en: `Sent ${name} (${bytes} bytes, firmware ${firmware}) to ${origin}, which answered ${status}.`,
    ja: `${name} (${bytes} バイト、ファームウェア ${firmware}) を ${origin} に送りました。応答は ${status} です。`,
  }),
} satisfies Phrases;
