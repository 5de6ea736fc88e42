import { defineMessages } from "../message.ts";

const seeHelp = (command: string) => ({
  en: `"${command} --help" shows how to call it.`,
  ja: `使い方は「${command} --help」で確認できます。`,
});

/** A call that could not be understood. `command` is what was typed up to the fault, as in "ichigo build". */
export const callMessages = defineMessages({
  "unknown-command": (name: string, command: string, similar?: string) => ({
    en: [`There is no command "${name}".`, similar ? `Did you mean ${similar}?` : seeHelp(command).en],
    ja: [`「${name}」というコマンドはありません。`, similar ? `${similar} ではありませんか。` : seeHelp(command).ja],
  }),
  "unknown-option": (flag: string, command: string, similar?: string) => ({
    en: [`There is no option ${flag}.`, similar ? `Did you mean ${similar}?` : seeHelp(command).en],
    ja: [`${flag} というオプションはありません。`, similar ? `${similar} ではありませんか。` : seeHelp(command).ja],
  }),
  "missing-argument": (name: string, command: string) => ({
    en: [`The call is missing ${name}.`, seeHelp(command).en],
    ja: [`${name} が指定されていません。`, seeHelp(command).ja],
  }),
  "missing-value": (flag: string, command: string) => ({
    en: [`The option ${flag} is missing its value.`, seeHelp(command).en],
    ja: [`オプション ${flag} に値がありません。`, seeHelp(command).ja],
  }),
  "extra-arguments": (command: string) => ({
    en: ["There are too many arguments.", `Put quotes around a name with spaces. ${seeHelp(command).en}`],
    ja: ["引数が多すぎます。", `空白を含む名前は引用符で囲んでください。${seeHelp(command).ja}`],
  }),
  "conflicting-options": (first: string, second: string) => ({
    en: [`${first} cannot be used with ${second}.`, "Give only one of them."],
    ja: [`${first} と ${second} は同時に指定できません。`, "どちらか一方にしてください。"],
  }),
  "watch-needs-file": () => ({
    en: ["--watch needs a file to watch.", "Give SOURCE as a file's name."],
    ja: ["--watch には監視するファイルが必要です。", "SOURCE にファイル名を指定してください。"],
  }),
  "bad-call": (detail: string, command: string) => ({
    en: [`The call is not valid: ${detail}`, seeHelp(command).en],
    ja: [`指定が正しくありません: ${detail}`, seeHelp(command).ja],
  }),
});

export const buildMessages = defineMessages({
  "fits-no-firmware": (name: string) => ({
    en: [`${name} cannot be built for any firmware. For the newest:`],
    ja: [`${name} はどのファームウェア用にもビルドできません。最新版での原因は次のとおりです。`],
  }),
  "would-overwrite-source": (path: string) => ({
    en: [`"${path}" is TypeScript, and ichigo never replaces that.`, "Choose another name with --out."],
    ja: [`「${path}」は TypeScript のファイルなので、上書きしません。`, "--out で別の名前を指定してください。"],
  }),
  "same-output": (path: string) => ({
    en: [`Two programs would both be written to "${path}".`, "Build them one at a time, each with its own --out."],
    ja: [`2 つのプログラムの出力先が同じ「${path}」になります。`, "1 つずつ、別の --out を付けてビルドしてください。"],
  }),
  "one-output-only": (path: string) => ({
    en: [
      `--out ${path} holds one file, but this build makes several.`,
      "Give a folder, or one SOURCE and one --target.",
    ],
    ja: [
      `--out ${path} に書けるのは 1 つですが、このビルドでは複数のファイルができます。`,
      "フォルダーを指定するか、SOURCE と --target を 1 つにしてください。",
    ],
  }),
  "folder-in-use": (path: string) => ({
    en: [`"${path}" already exists.`, "Choose another name, or an empty folder."],
    ja: [`「${path}」はすでにあります。`, "別の名前か、空のフォルダーを指定してください。"],
  }),
});

export const libraryMessages = defineMessages({
  "needs-a-board": (name: string) => ({
    en: [
      `${name}() of ichigo/board works only in a compiled program, on a Board.`,
      'Import Board and compileFile from "ichigo", then: new Board().load(await compileFile("main.ts")).type("RUN\\n").run()',
    ],
    ja: [
      `ichigo/board の ${name}() は、コンパイルして Board の上で実行したときだけ動きます。`,
      '"ichigo" の compileFile でコンパイルし、Board に load して RUN してください。',
    ],
  }),
});
