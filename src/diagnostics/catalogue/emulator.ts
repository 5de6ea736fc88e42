import { defineMessages } from "../message.ts";

export const emulatorMessages = defineMessages({
  "too-large-to-run": (bytes: number, room: number) => ({
    en: [`The program takes ${bytes} bytes, and the board holds ${room}.`, "ichigo minify may make it fit."],
    ja: [
      `プログラムは ${bytes} バイトですが、本体に入るのは ${room} バイトです。`,
      "ichigo minify で収まることがあります。",
    ],
  }),
  "runtime-error": (error: string) => ({
    en: [
      `The program stopped with "${error}".`,
      error === "File error" ? "--slot N=FILE fills a slot, and --device eeprom adds those from 100." : undefined,
    ],
    ja: [
      `プログラムが「${error}」で止まりました。`,
      "スロットには --slot N=FILE で入れられます。100 以降は --device eeprom で使えます。",
    ],
  }),
  "run-cut-off": (statements: number, seconds: string) => ({
    en: [
      `The program was still running after ${statements} statements and ${seconds} modelled seconds.`,
      "--max-statements and --max-seconds set the limit.",
    ],
    ja: [
      `${statements} 文、モデル上の ${seconds} 秒を実行しても、プログラムは終わりませんでした。`,
      "上限は --max-statements と --max-seconds で変えられます。",
    ],
  }),
  "screenshot-not-png": (path: string) => ({
    en: [`--screenshot cannot be "${path}".`, "Give a name that ends in .png."],
    ja: [`--screenshot に「${path}」は指定できません。`, ".png で終わる名前を指定してください。"],
  }),
  "strict-bracket-depth": (limit: number, firmware: string) => ({
    en: [
      `Brackets nest more than ${limit} deep, which may freeze firmware ${firmware}.`,
      "Put the inner part in a variable first.",
    ],
    ja: [
      `かっこの入れ子が ${limit} 段を超えています。ファームウェア ${firmware} では止まってしまうことがあります。`,
      "内側の計算を先に変数へ入れてください。",
    ],
  }),
  "strict-line-length": (length: number, limit: number, firmware: string) => ({
    en: [`The line has ${length} characters, and ${limit} are safe on firmware ${firmware}.`, "Split the line."],
    ja: [
      `この行は ${length} 文字あります。ファームウェア ${firmware} で安全なのは ${limit} 文字までです。`,
      "行を分けてください。",
    ],
  }),
  "strict-unconfirmed-word": (word: string, firmware: string) => ({
    en: [`Firmware ${firmware} is only guessed to know ${word}.`, "AND, OR, % and <> work on every firmware."],
    ja: [
      `ファームウェア ${firmware} で ${word} が使えるかどうかは確認されていません。`,
      "AND、OR、%、<> ならどのファームウェアでも使えます。",
    ],
  }),
  "strict-space-in-word": (firmware: string) => ({
    en: [
      `A keyword or hex number reads on across a space, which firmware ${firmware} is only guessed to do.`,
      "Remove the space, or use brackets or THEN to keep the two apart.",
    ],
    ja: [
      `キーワードまたは 16 進数が空白をまたいでいます。ファームウェア ${firmware} での読み方は確認されていません。`,
      "空白を取るか、かっこや THEN で区切ってください。",
    ],
  }),
  "strict-else-binding": (firmware: string) => ({
    en: [
      `A false IF passes another IF or a comment on its way to ELSE. What firmware ${firmware} then does is a guess.`,
      "Give each IF its own line.",
    ],
    ja: [
      `成り立たなかった IF と ELSE の間に、別の IF かコメントがあります。ファームウェア ${firmware} での動作は確認されていません。`,
      "IF ごとに行を分けてください。",
    ],
  }),
});
