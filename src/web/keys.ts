import type { Board } from "../emulator/board.ts";
import { Control, isTypable, toBytes } from "../firmware/charset.ts";
import { foldLine } from "../listing/fold.ts";
import { button, element } from "./dom.ts";
import { words } from "./words.ts";

const NAMED_KEYS: ReadonlyMap<string, number> = new Map([
  ["Enter", Control.NewLine],
  ["Backspace", Control.Backspace],
  ["Delete", Control.Delete],
  ["Escape", Control.Escape],
  ["Home", Control.LineStart],
  ["End", Control.LineEnd],
  ["PageUp", Control.Home],
  ["PageDown", Control.LastRow],
  ["ArrowLeft", Control.Left],
  ["ArrowRight", Control.Right],
  ["ArrowUp", Control.Up],
  ["ArrowDown", Control.Down],
]);

/** A label, then the key's name where that differs. Ten keys make a row, and those with a word are twice as wide. */
const KEYPAD: readonly (readonly [label: string, key?: string])[] = [
  ...Array.from("1234567890", (digit) => [digit] as const),
  ["←", "ArrowLeft"],
  ["↑", "ArrowUp"],
  ["↓", "ArrowDown"],
  ["→", "ArrowRight"],
  ["Z"],
  ["X"],
  ["Space", " "],
  ["Enter"],
  ["Esc", "Escape"],
  ["BS", "Backspace"],
];

/** The board's keyboard starts in capitals, and Shift gives small letters. */
function codeOf(key: string, shifted = false): number | undefined {
  if (!/^[ -~]$/.test(key)) return NAMED_KEYS.get(key);
  return (shifted ? key.toLowerCase() : key.toUpperCase()).charCodeAt(0);
}

/** What types into whichever board is running: an unseen text field, and buttons for a touch screen. */
export class Keys {
  readonly field = element("textarea", {
    "aria-label": words.screen,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    inputmode: "none",
  });
  readonly keypad = element("div", { class: "keypad" });
  readonly #board: () => Board;
  /** By physical key, since Shift may be let go first. */
  readonly #held = new Map<string, number>();

  constructor(board: () => Board) {
    this.#board = board;
    this.field.addEventListener("keydown", (event) => this.#onKeyDown(event));
    this.field.addEventListener("keyup", ({ code }) => this.#release(code));
    this.field.addEventListener("input", (event) => (event as InputEvent).isComposing || this.#takeText());
    this.field.addEventListener("compositionend", () => this.#takeText());
    this.field.addEventListener("blur", () => {
      for (const key of this.#held.keys()) this.#release(key);
    });
    const letters = button(words.keyboard, () => this.#toggleSoftKeyboard(), { class: "wide" });
    this.keypad.append(...KEYPAD.map(([label, key = label]) => this.#padButton(label, key)), letters);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const code = codeOf(event.key, event.shiftKey);
    if (code === undefined || event.ctrlKey || event.metaKey || event.isComposing) return;
    // This also keeps Esc from closing the dialog.
    event.preventDefault();
    this.#strike(event.code, code);
  }

  #strike(key: string, code: number): void {
    this.#held.set(key, code);
    this.#board().hold(code, true);
    this.#board().press(code);
  }

  #release(key: string): void {
    this.#board().hold(this.#held.get(key) ?? 0, false);
    this.#held.delete(key);
  }

  /** Pasted text, kana from an input method, and whatever a phone's keyboard gives without key events. */
  #takeText(): void {
    const board = this.#board();
    const text = this.field.value.split("\n").map((line) => foldLine(line, "unicode").bytes);
    this.field.value = "";
    board.type(toBytes(text.join("\n")).filter((byte) => byte === Control.NewLine || isTypable(byte, board.firmware)));
  }

  #padButton(label: string, key: string): HTMLButtonElement {
    const code = codeOf(key) ?? 0;
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    const made = element("button", { type: "button", class: label.length > 1 && "wide" }, label);
    made.addEventListener("click", ({ detail }) => detail === 0 && this.#board().press(code));
    made.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      made.setPointerCapture(event.pointerId);
      this.#strike(label, code);
    });
    made.addEventListener("lostpointercapture", () => this.#release(label));
    return made;
  }

  #toggleSoftKeyboard(): void {
    this.field.inputMode = this.field.inputMode === "none" ? "text" : "none";
    this.field.blur();
    this.field.focus();
  }
}
