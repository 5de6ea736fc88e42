import { defineMessages } from "../message.ts";
import { slotsNamed } from "./install.ts";

export const serverMessages = defineMessages({
  "http-port-busy": (port: number, other: number) => ({
    en: [`Port ${port} is already in use.`, `Stop the other server (another ichigo serve?), or add --port ${other}.`],
    ja: [
      `ポート ${port} はすでに使われています。`,
      `ほかのサーバー (別の ichigo serve など) を止めるか、--port ${other} を付けてください。`,
    ],
  }),
  "http-port-forbidden": (port: number) => ({
    en: [
      `You are not allowed to listen on port ${port}.`,
      "Ports below 1024 usually need an administrator (sudo), and Windows reserves some others.\n" +
        "The default port, 8080, needs no rights and works with both add-ons.",
    ],
    ja: [
      `ポート ${port} で待ち受ける権限がありません。`,
      "1024 未満のポートにはふつう管理者権限 (sudo) が必要です。Windows ではほかにも予約済みのポートがあります。\n" +
        "既定の 8080 番なら権限は要らず、MixJuice でも MicJack でも使えます。",
    ],
  }),
  "cannot-listen": (host: string, cause: string) => ({
    en: [`Cannot listen on "${host}" (${cause}).`, "Give --host one of this machine's addresses, or leave it out."],
    ja: [
      `「${host}」で待ち受けできません (${cause})。`,
      "--host にはこのマシンのアドレスを指定するか、--host を省いてください。",
    ],
  }),
  "not-a-folder": (path: string, cause: string) => ({
    en: [`Cannot read the folder "${path}" (${cause}).`, "Give the folder that holds the programs, not one file."],
    ja: [
      `フォルダー「${path}」を読めません (${cause})。`,
      "ファイルではなく、プログラムの入ったフォルダーを指定してください。",
    ],
  }),
  "inbox-is-served": (path: string) => ({
    en: [
      `The inbox "${path}" is the folder being served, so anyone could publish a program.`,
      "Give the inbox a folder of its own. A subfolder will do.",
    ],
    ja: [
      `受信箱「${path}」が配信フォルダーと同じなので、だれでもプログラムを公開できてしまいます。`,
      "受信箱には別のフォルダーを指定してください。サブフォルダーでもかまいません。",
    ],
  }),
  "outside-served-folder": (path: string) => ({
    en: [
      `"${path}" is not among the files that may be served.`,
      "Move it into the served folder. Hidden files, the inbox and links that lead elsewhere are never read.",
    ],
    ja: [
      `「${path}」は配信できるファイルではありません。`,
      "配信フォルダーの中へ移してください。隠しファイル、受信箱、フォルダーの外へのリンクは読みません。",
    ],
  }),
  "name-clash": (name: string, files: string) => ({
    en: [`Several files have the name "${name}": ${files}.`, "None of them is served until only one has that name."],
    ja: [
      `「${name}」という名前のファイルが複数あります: ${files}`,
      "名前を変えて 1 つにするまで、どれも配信しません。",
    ],
  }),
  "build-abandoned": (file: string, cause: string) => ({
    en: [`Building "${file}" was abandoned (${cause}).`, "Try it with ichigo build. Saving the file tries again."],
    ja: [
      `「${file}」のビルドを中止しました (${cause})。`,
      "ichigo build で確かめてください。ファイルを保存し直すと、もう一度ビルドします。",
    ],
  }),
  "nothing-runs": (file: string) => ({
    en: [
      `Nothing in "${file}" runs: it only declares things.`,
      "A function runs only when it is called. Add a line such as main(); at the end.",
    ],
    ja: [
      `「${file}」には宣言しかなく、何も実行されません。`,
      "関数は呼び出さないと動きません。最後に main(); のような行を足してください。",
    ],
  }),
  "steps-in-listing": () => ({
    en: [
      "This line begins with a number, but is not BASIC.",
      "Put ' before each numbered step, or give the program a file of its own.",
    ],
    ja: [
      "この行は数字で始まっていますが、BASIC ではありません。",
      "番号付きの手順の先頭に ' を付けるか、プログラムだけを別のファイルにしてください。",
    ],
  }),
  "help-too-large": (file: string, kilobytes: number) => ({
    en: [`"${file}" is over ${kilobytes} KB, so it is not shown.`, "Shorten it."],
    ja: [`「${file}」は ${kilobytes} KB を超えているため表示しません。`, "短くしてください。"],
  }),

  "push-needs-slots": (slots: string) => ({
    en: [
      `This program needs ${slotsNamed(slots)}, and a post holds one listing for the board's memory.`,
      "Nothing was sent. Share it with ichigo serve or ichigo site, which can install it.",
    ],
    ja: [
      `このプログラムにはスロット ${slots} が必要ですが、POST で送れるのはメモリーに入れるリスト 1 つだけです。`,
      "何も送っていません。インストールに対応している ichigo serve か ichigo site で配ってください。",
    ],
  }),
  "push-bad-url": () => ({
    en: ["--url is not an HTTP or HTTPS address.", "Write it like http://HOST:8080/my-name."],
    ja: [
      "--url が HTTP または HTTPS のアドレスではありません。",
      "http://HOST:8080/my-name のように指定してください。",
    ],
  }),
  "push-unreachable": (site: string, cause: string) => ({
    en: [`Cannot reach ${site} (${cause}).`, "Check the address and the port, and that the server is running."],
    ja: [`${site} と通信できません (${cause})。`, "アドレスとポート、サーバーが動いているかを確かめてください。"],
  }),
  "push-untrusted": (site: string, cause: string) => ({
    en: [
      `${site} has no certificate that can be trusted (${cause}), so nothing was sent.`,
      "For a school's own certificate authority, name its file in NODE_EXTRA_CA_CERTS.",
    ],
    ja: [
      `${site} の証明書を信頼できないため (${cause})、何も送っていません。`,
      "学校独自の認証局を使う場合は、そのファイルを NODE_EXTRA_CA_CERTS に指定してください。",
    ],
  }),
  "push-timeout": (site: string, seconds: number) => ({
    en: [
      `${site} did not finish answering in ${seconds} s.`,
      "The program may have arrived: look before you send it again. --timeout waits longer.",
    ],
    ja: [
      `${site} の応答が ${seconds} 秒以内に終わりませんでした。`,
      "届いている可能性もあるので、送り直す前に確かめてください。--timeout で待ち時間を延ばせます。",
    ],
  }),
  "push-redirected": (site: string, status: number) => ({
    en: [
      `${site} answered with a redirect (${status}), which push does not follow.`,
      "Give the final address. It may begin with https:// or end with a slash.",
    ],
    ja: [
      `${site} がリダイレクト (${status}) を返しました。push は転送先へは送りません。`,
      "転送先のアドレスを指定してください。https:// や末尾の / が必要な場合があります。",
    ],
  }),
  "push-refused": (site: string, status: number) => ({
    en: [`${site} refused the program (${status}).`, "Read its reply, and check the path and the key in --url."],
    ja: [
      `${site} がプログラムを受け付けませんでした (${status})。`,
      "応答の内容と、--url のパスやキーを確かめてください。",
    ],
  }),
});
