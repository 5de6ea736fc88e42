import { defineMessages } from "../message.ts";

/** What the server says on a board's screen, which has 32 columns and, of Japanese, only half-width katakana. */
export const addOnMessages = defineMessages({
  "unknown-name": () => ({
    en: ["No program has that name.", "End the address with / to see the list."],
    ja: ["ｿﾉ ﾅﾏｴ ﾉ ﾌﾟﾛｸﾞﾗﾑ ﾊ ｱﾘﾏｾﾝ", "ｱﾄﾞﾚｽ ｦ / ﾃﾞ ｵﾜﾗｾﾙﾄ ﾘｽﾄ ｶﾞ ﾃﾞﾏｽ"],
  }),
  "no-such-firmware": (oldest: string, newest: string) => ({
    en: ["There is no such firmware.", `Use /${oldest}/name to /${newest}/name.`],
    ja: ["ｿﾉ ﾊﾞｰｼﾞｮﾝ ﾊ ｱﾘﾏｾﾝ", `/${oldest}/ﾅﾏｴ ｶﾗ /${newest}/ﾅﾏｴ ﾏﾃﾞ ﾃﾞｽ`],
  }),
  "bad-request": () => ({
    en: ["Cannot read that address.", "Use no spaces and no kana."],
    ja: ["ｱﾄﾞﾚｽ ｶﾞ ﾖﾒﾏｾﾝ", "ｽﾍﾟｰｽ ﾄ ｶﾅ ﾊ ﾂｶｴﾏｾﾝ"],
  }),
  "bad-method": () => ({ en: ["Use GET or POST."], ja: ["GET ｶ POST ｦ ﾂｶｯﾃ ｸﾀﾞｻｲ"] }),
  "request-too-slow": () => ({
    en: ["The request took too long.", "Please try again."],
    ja: ["ｼﾞｶﾝｷﾞﾚ ﾃﾞｽ", "ﾓｳｲﾁﾄﾞ ﾀﾒｼﾃ ｸﾀﾞｻｲ"],
  }),
  "still-building": () => ({
    en: ["The program is being built.", "Try again in a moment."],
    ja: ["ｲﾏ ｼﾞｭﾝﾋﾞﾁｭｳ ﾃﾞｽ", "ｽｺｼ ﾏｯﾃ ﾓｳｲﾁﾄﾞ ﾀﾒｼﾃ ｸﾀﾞｻｲ"],
  }),
  "name-is-shared": () => ({
    en: ["Two files clash on that name.", "One must be renamed on the server."],
    ja: ["ｵﾅｼﾞ ﾅﾏｴ ﾉ ﾌｧｲﾙ ｶﾞ ｱﾘﾏｽ", "ｻｰﾊﾞｰ ﾃﾞ ﾅﾏｴ ｦ ｶｴﾃ ｸﾀﾞｻｲ"],
  }),
  "program-is-broken": (cause: string, rule: string) => ({
    en: [`The program has an error:\n${cause}`, "Nothing was sent."],
    ja: [`ﾌﾟﾛｸﾞﾗﾑ ﾆ ｴﾗｰ ｶﾞ ｱﾘﾏｽ\n(${rule})`, "ﾅﾆﾓ ｵｸｯﾃ ｲﾏｾﾝ"],
  }),
  "not-for-this-firmware": (asked: string, oldest: string) => ({
    en: [`It does not fit firmware ${asked}.`, `The oldest it fits is ${oldest}.`],
    ja: [`ﾊﾞｰｼﾞｮﾝ ${asked} ﾃﾞﾊ ｳｺﾞｷﾏｾﾝ`, `${oldest} ﾅﾗ ｳｺﾞｷﾏｽ`],
  }),
  "server-fault": () => ({
    en: ["The server has a problem.", "See its terminal."],
    ja: ["ｻｰﾊﾞｰ ﾉ ｴﾗｰ ﾃﾞｽ", "ｻｰﾊﾞｰ ﾉ ｶﾞﾒﾝ ｦ ﾐﾃ ｸﾀﾞｻｲ"],
  }),

  "post-saved": (number: number, bytes: number) => ({
    en: [`Saved as no. ${number}, ${bytes} bytes.`],
    ja: [`${number}ﾊﾞﾝ ﾆ ﾎｿﾞﾝ ｼﾏｼﾀ (${bytes}ﾊﾞｲﾄ)`],
  }),
  "post-no-inbox": () => ({
    en: ["Not saved: there is no inbox.", "The server needs --inbox DIR."],
    ja: ["ﾎｿﾞﾝ ﾃﾞｷﾏｾﾝ: ｼﾞｭｼﾝﾊﾞｺ ｶﾞ ｱﾘﾏｾﾝ", "ｻｰﾊﾞｰ ﾆ --inbox DIR ｶﾞ ｲﾘﾏｽ"],
  }),
  "post-from-page": () => ({
    en: ["Not saved: web pages may not post."],
    ja: ["ﾎｿﾞﾝ ﾃﾞｷﾏｾﾝ: ｳｪﾌﾞﾍﾟｰｼﾞ ｶﾗﾊ ｵｸﾚﾏｾﾝ"],
  }),
  "post-too-large": (kilobytes: number) => ({
    en: [`Not saved: over ${kilobytes} KB.`],
    ja: [`ﾎｿﾞﾝ ﾃﾞｷﾏｾﾝ: ${kilobytes}KB ｦ ｺｴﾃ ｲﾏｽ`],
  }),
  "post-inbox-full": () => ({ en: ["Not saved: the inbox is full."], ja: ["ﾎｿﾞﾝ ﾃﾞｷﾏｾﾝ: ｼﾞｭｼﾝﾊﾞｺ ｶﾞ ｲｯﾊﾟｲ"] }),
  "post-unreadable": () => ({
    en: ["Not saved: not one program.", "LIST once between POST START and POST END."],
    ja: ["ﾎｿﾞﾝ ﾃﾞｷﾏｾﾝ: ﾌﾟﾛｸﾞﾗﾑ ｶﾞ ﾖﾒﾏｾﾝ", "START ﾄ END ﾉ ｱｲﾀﾞ ﾆ LIST ｦ 1ｶｲ"],
  }),
  "post-damaged": () => ({
    en: ["Not saved: some was lost.", "Please hand it in again."],
    ja: ["ﾎｿﾞﾝ ﾃﾞｷﾏｾﾝ: ﾄﾁｭｳ ｶﾞ ｶｹﾃ ｲﾏｽ", "ﾓｳｲﾁﾄﾞ ｵｸｯﾃ ｸﾀﾞｻｲ"],
  }),
  "post-unpaced": () => ({
    en: ["Not saved: MicJack loses part of a long LIST.", "Type the page's lines for MicJack."],
    ja: ["ﾎｿﾞﾝ ﾃﾞｷﾏｾﾝ: MicJack ﾃﾞﾊ ﾅｶﾞｲ LIST ｶﾞ ｶｹﾏｽ", "ﾍﾟｰｼﾞ ﾉ MicJack ﾖｳ ﾉ ｷﾞｮｳ ｦ ﾂｶｯﾃ ｸﾀﾞｻｲ"],
  }),

  "menu-heading": () => ({ en: ["Add a name after the /"], ja: ["/ ﾉ ｱﾄ ﾆ ﾅﾏｴ ｦ ﾂｹﾃ ｸﾀﾞｻｲ"] }),
  "menu-columns": () => ({ en: ["NAME", "FIRMWARE"], ja: ["ﾅﾏｴ", "ﾊﾞｰｼﾞｮﾝ"] }),
  "menu-empty": () => ({ en: ["There are no programs yet."], ja: ["ﾌﾟﾛｸﾞﾗﾑ ﾊ ﾏﾀﾞ ｱﾘﾏｾﾝ"] }),
  "menu-broken": () => ({ en: ["error"], ja: ["ｴﾗｰ"] }),
  "menu-more": (page: number) => ({ en: [`More at /?${page}`], ja: [`ﾂﾂﾞｷ ﾊ /?${page}`] }),
  "menu-footing": (release: string) => ({
    en: [`MixJuice needs ${release}. On older boards use ichigo flash.`],
    ja: [`MixJuice ﾊ ${release} ｶﾗ ﾃﾞｽ\nﾌﾙｲ ﾎﾝﾀｲ ﾆﾊ ichigo flash`],
  }),
});
