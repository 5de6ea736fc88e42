import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { installComments } from "../diagnostics/catalogue/install.ts";
import type { Language } from "../diagnostics/message.ts";
import type { BoardText } from "../firmware/charset.ts";
import { OLDEST_FOR_ADD_ONS } from "../web/add-ons.ts";
import { type Span, spansOf } from "../web/firmware-range.ts";
import type { Summary } from "../web/protocol.ts";
import { COMMENT_WIDTH, commentRows } from "./comments.ts";

/** With its heading and footing, a page leaves the request and the cursor on the 24-row screen. */
const ROWS_A_PAGE = 15;
const NAME_WIDTH = COMMENT_WIDTH - 9;

function twoColumns(left: string, right: string): BoardText[] {
  if (left.length > NAME_WIDTH) return [...commentRows(left), ...twoColumns("", right)];
  return commentRows(`${left.padEnd(NAME_WIDTH)} ${right}`);
}

function spanText([first, last]: Span): string {
  if (last === undefined) return `${first}+`;
  return first === last ? first : `${first}-${last}`;
}

function paginate(entries: readonly BoardText[][]): BoardText[][] {
  const pages: BoardText[][] = [];
  for (const rows of entries) {
    const last = pages.at(-1);
    if (last && last.length + rows.length <= ROWS_A_PAGE) last.push(...rows);
    else pages.push([...rows]);
  }
  return pages;
}

/** The programs with the firmware that each fits. Pages count from 1; one that does not exist gives the first. */
export function menu(programs: readonly Summary[], page: number, language: Language): BoardText {
  const firmwares = (program: Summary): string => {
    if (program.state === "ready") return spansOf(program).map(spanText).join(",");
    return program.state === "building" ? "..." : addOnMessages["menu-broken"]().text[language];
  };
  const pages = paginate(
    programs.map((program) => twoColumns(program.slots ? `${program.name} *` : program.name, firmwares(program))),
  );
  if (pages.length === 0) return commentRows(addOnMessages["menu-empty"]().text[language]).join("");
  const shown = pages[page - 1] ? page : 1;
  const columns = addOnMessages["menu-columns"]();
  return [
    ...commentRows(addOnMessages["menu-heading"]().text[language]),
    ...twoColumns(columns.text[language], columns.advice?.[language] ?? ""),
    ...(pages[shown - 1] ?? []),
    ...(programs.some(({ slots }) => slots) ? commentRows(installComments["menu-slots"]().text[language]) : []),
    ...(shown < pages.length ? commentRows(addOnMessages["menu-more"](shown + 1).text[language]) : []),
    ...commentRows(addOnMessages["menu-footing"](OLDEST_FOR_ADD_ONS.release).text[language]),
  ].join("");
}
