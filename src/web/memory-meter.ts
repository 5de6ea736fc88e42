import { element } from "./dom.ts";
import { language, words } from "./words.ts";

/** Without `used`, an empty meter. */
export function memoryMeter(used: number | undefined, all: number, caption = words.memory): HTMLElement[] {
  const spelled = (bytes: number): string => Math.abs(bytes).toLocaleString(language);
  const isOver = used !== undefined && used > all;
  const figure =
    used === undefined
      ? "–"
      : words[isOver ? "bytesOver" : "bytesUsed"](spelled(used), spelled(all), spelled(all - used));
  const range = used !== undefined && {
    role: "meter",
    "aria-label": caption,
    "aria-valuemax": String(all),
    "aria-valuenow": String(used),
  };
  const meter = element("div", { class: isOver ? "meter over" : "meter", ...range });
  meter.style.setProperty("--used", `${used ? (100 * used) / all : 0}%`);
  return [element("span", { class: "caption" }, caption), element("span", { class: "figure" }, figure), meter];
}
