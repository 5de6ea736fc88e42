import { defineMessages, type Phrases, type Text } from "../message.ts";

export const editorMessages = defineMessages({
  "not-in-place": () => ({
    en: [
      "This listing cannot be rewritten where it stands.",
      "Remove any line that is repeated or deleted further down, or write a clean copy with ichigo format --out.",
    ],
    ja: [
      "このリストは、その場では書き換えられません。",
      "同じ行番号の行や、あとで消される行を取り除くか、ichigo format --out で別のファイルに書き出してください。",
    ],
  }),
});

export const editorWords = {
  replace: (old: string, text: string) => {
    if (text === "") return { en: `Remove ${old}`, ja: `${old} を消す` };
    return { en: `Change ${old} to ${text}`, ja: `${old} を ${text} に直す` };
  },
  addImport: (name: string) => ({ en: `Import ${name}`, ja: `${name} を import する` }),
  since: ({ en, ja }: Text, firmware: string) => ({
    en: `${en} Needs firmware ${firmware}.`,
    ja: `${ja}ファームウェア ${firmware} から使えます。`,
  }),
  lineBytes: (bytes: number) => ({ en: `This line takes ${bytes} bytes.`, ja: `この行は ${bytes} バイトです。` }),
} satisfies Phrases;
