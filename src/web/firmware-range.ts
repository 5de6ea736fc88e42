import { serveWords } from "../diagnostics/catalogue/board-reports.ts";
import type { Language } from "../diagnostics/message.ts";
import { MAIN_TARGETS } from "../firmware/firmware.ts";
import type { Summary } from "./protocol.ts";

/** Without a last, it runs on to the newest. */
export type Span = readonly [first: string, last?: string];

/** The stretches of firmware that a ready program fits. A word that was later dropped ends one. IchigoCake is named where nothing else fits. */
export function spansOf({ oldest = "", unfit = [] }: Partial<Summary>): Span[] {
  const all = MAIN_TARGETS.map(({ name }) => name);
  if (!all.includes(oldest)) return [[oldest, oldest]];
  const names = all.slice(all.indexOf(oldest));
  const fits = (index: number): boolean => index >= 0 && !unfit.includes(names[index] ?? "");
  return names.flatMap((first, start): Span[] => {
    if (!fits(start) || fits(start - 1)) return [];
    return [[first, names.find((_, index) => index >= start && !fits(index + 1))]];
  });
}

/** As in "1.1 to 1.3". */
export function describeRange(summary: Summary, language: Language): string {
  return spansOf(summary)
    .map(([first, last]) => (first === last ? first : serveWords.span(first, last)[language]))
    .join(", ");
}
