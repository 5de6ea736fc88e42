import type { Board } from "../emulator/board.ts";
import { FUNCTION_KEYS } from "../emulator/function-keys.ts";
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

/** The keypad's two pages. The style sheet places Space and the arrows. */
const GAME_PAGE = "1 2 3 4 5 BS 6 7 8 9 0 Enter Esc Z X ↑ Space ← ↓ →".split(" ");
const LETTER_PAGE = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ", "Space", "Enter"];
/** The keys' names, where they differ from their labels. */
const KEY_NAMES: Readonly<Record<string, string>> = {
  BS: "Backspace",
  Esc: "Escape",
  Space: " ",
  "↑": "ArrowUp",
  "←": "ArrowLeft",
  "↓": "ArrowDown",
  "→": "ArrowRight",
};

const BUTTON_KEY = "F12";
/** A click can be over before a program has looked at the button. */
const SHORTEST_PRESS_SECONDS = 0.15;

/** The board's keyboard starts in capitals, and Shift gives small letters. */
function codeOf(key: string, shifted = false): number | undefined {
  if (!/^[ -~]$/.test(key)) return NAMED_KEYS.get(key);
  return (shifted ? key.toLowerCase() : key.toUpperCase()).charCodeAt(0);
}

/** What works whichever board is running: the keyboard, an unseen text field, and buttons for a touch screen. */
export class Keys {
  readonly field = element("textarea", {
    "aria-label": words.screen,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    inputmode: "none",
  });
  readonly keypad = element("div", { class: "keypad" });
  readonly boardButton = this.#padButton(words.button, BUTTON_KEY);
  readonly #board: () => Board;
  /** The names of the keys that are down, by physical key, since Shift may be let go first. */
  readonly #held = new Map<string, string>();
  /** Whether the newest key in the board's buffer, if it is still there, came from holding a key down. */
  #hasRepeated = false;
  #press: { readonly board: Board; readonly until: number } | undefined;

  constructor(board: () => Board) {
    this.#board = board;
    const { field } = this;
    field.addEventListener("input", (event) => (event as InputEvent).isComposing || this.#takeText());
    field.addEventListener("compositionstart", () => field.classList.add("composing"));
    field.addEventListener("compositionend", () => {
      field.classList.remove("composing");
      field.value = field.value.toUpperCase();
      this.#takeText();
    });
    this.boardButton.title = words.buttonHint;
    const keys = (labels: readonly string[]): HTMLElement[] =>
      labels.map((label) => this.#padButton(label, KEY_NAMES[label] ?? label));
    // One button for both pages, so that it keeps the focus.
    const turn = button("ABC", () => showPage(this.keypad.classList.toggle("letters")), { class: "word turn" });
    const others = button("#?!", () => this.#toggleSoftKeyboard(), { class: "word", title: words.otherKeys });
    const showPage = (hasLetters: boolean): void => {
      turn.textContent = hasLetters ? "123" : "ABC";
      while (turn.previousSibling) turn.previousSibling.remove();
      turn.before(...(hasLetters ? [...keys(LETTER_PAGE), others] : keys(GAME_PAGE)));
    };
    this.keypad.append(turn);
    showPage(false);
  }

  /** Takes the keys that are struck within `area`. */
  listen(area: GlobalEventHandlers, isWanted: () => boolean, signal: AbortSignal): void {
    area.addEventListener("keydown", (event) => isWanted() && this.#onKeyDown(event), { signal });
    area.addEventListener("keyup", ({ code }) => this.#release(code), { signal });
    addEventListener("blur", () => this.releaseAll(), { signal });
  }

  /** For when the keys will go up elsewhere. */
  releaseAll(): void {
    for (const source of this.#held.keys()) this.#release(source);
  }

  /** Sets the board's own button. Call it before each stretch of running. */
  holdButton(): void {
    const board = this.#board();
    const wasClicked = this.#press?.board === board && board.seconds < this.#press.until;
    board.pins.button = wasClicked || [...this.#held.values()].includes(BUTTON_KEY);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const { key, target } = event;
    const worksControl = (key === "Enter" || key === " ") && (target as Element).matches("button, input");
    if (worksControl || event.ctrlKey || event.metaKey || event.isComposing) return;
    // This keeps Esc from closing the dialog, and F5 from reloading the page.
    if (this.#strike(event.code, key, event.shiftKey, event.repeat)) event.preventDefault();
  }

  /** False for a key that the board lacks. */
  #strike(source: string, key: string, shifted = false, isRepeat = false): boolean {
    const board = this.#board();
    const code = codeOf(key, shifted);
    const command = FUNCTION_KEYS.get(key);
    if (code === undefined && command === undefined && key !== BUTTON_KEY) return false;
    this.#dropRepeat();
    this.#held.set(source, key);
    if (key === BUTTON_KEY) this.#press = { board, until: board.seconds + SHORTEST_PRESS_SECONDS };
    if (command !== undefined && !isRepeat) board.type(command);
    if (code !== undefined) {
      board.hold(codeOf(key) ?? code, true);
      this.#hasRepeated = board.press(code) && isRepeat;
    }
    return true;
  }

  #release(source: string): void {
    const key = this.#held.get(source);
    if (key === undefined) return;
    this.#dropRepeat();
    this.#board().hold(codeOf(key) ?? 0, false);
    this.#held.delete(source);
  }

  /** Keys repeat faster than a game reads them. Queued up, they would make the next key late. */
  #dropRepeat(): void {
    if (this.#hasRepeated) this.#board().takeBackKey();
    this.#hasRepeated = false;
  }

  /** Pasted text, kana from an input method, and whatever a phone's keyboard gives without key events. */
  #takeText(): void {
    const board = this.#board();
    const text = this.field.value.split("\n").map((line) => foldLine(line, "unicode").bytes);
    this.field.value = "";
    board.type(toBytes(text.join("\n")).filter((byte) => byte === Control.NewLine || isTypable(byte, board.firmware)));
  }

  #padButton(label: string, key: string): HTMLButtonElement {
    const made = element("button", { type: "button", "data-key": key, class: label.length > 1 && "word" }, label);
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    made.addEventListener("click", ({ detail }) => detail === 0 && this.#strike(label, key) && this.#release(label));
    made.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      made.setPointerCapture(event.pointerId);
      this.#strike(label, key);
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
