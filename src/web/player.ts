import type { Part } from "../basic/parts.ts";
import { fromImage, type Program } from "../basic/program.ts";
import type { Board } from "../emulator/board.ts";
import { toUnicode } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { foldLine } from "../listing/fold.ts";
import type { Help } from "../listing/help.ts";
import { copyLink } from "./copy-link.ts";
import { copyOf } from "./copy-store.ts";
import { ask, type Content, isTopmost, openDialog } from "./dialog.ts";
import { button, element, show } from "./dom.ts";
import { Keys } from "./keys.ts";
import { markdown } from "./markdown.ts";
import { draw, screenCanvas, startBoard } from "./screen.ts";
import { Speaker } from "./speaker.ts";
import { words } from "./words.ts";

export interface Playable {
  readonly program: Program;
  /** What the slots hold at the start. */
  readonly parts?: readonly Part[];
  readonly firmware: Firmware;
  readonly help?: Help;
}

const FRAMES_A_SECOND = 60;
/** The tone is sampled this often, so that a one-frame beep is heard. */
const SLICE_SECONDS = 1 / 240;
/** After a longer gap, such as a hidden tab, the board carries on rather than catching up. */
const LONGEST_STEP_SECONDS = 0.25;
const BLINK_MS = 270;

/** The caption for the lowest line of the screen that has one. A row that continues a line, as in a LIST, has none. */
function captionFor(board: Board, help: Help | undefined): string | undefined {
  const rows = board.screen;
  const continues = (y: number): boolean => rows[y - 1]?.length === board.display.width;
  const starts = rows.filter((_, y) => !continues(y)).map((row) => row.replaceAll("\0", " ").trim());
  const captionOf = (row: string): string | undefined =>
    help?.captions.find(({ shown }) => row.startsWith(foldLine(shown, "unicode").bytes))?.text;
  return starts.map(captionOf).findLast(Boolean);
}

/** An emulated board in real time, with its keys, its sound and the program's help. Make it in a click, for the sound. */
class Player implements Content {
  readonly element: HTMLElement;
  readonly keys = new Keys(() => this.#board);
  readonly #playable: Playable;
  readonly #speaker = new Speaker();
  readonly #canvas = screenCanvas(3);
  readonly #transcript = element("pre", { class: "transcript" });
  readonly #caption = element("p", { class: "ending", role: "status" });
  readonly #led = element("span", { class: "led hint" }, "LED");
  readonly #sound = element("input", { type: "checkbox", checked: true });
  readonly #edits = element("div", { class: "edits actions" });
  readonly #alive = new AbortController();
  #board: Board;
  /** The modelled time that the wall clock has reached. */
  #due = 0;
  #drawn: Uint8Array = new Uint8Array();

  constructor(playable: Playable) {
    const { program, parts, firmware, help } = playable;
    this.#playable = playable;
    this.#board = this.#powerOn(program);
    const { field, keypad, boardButton } = this.keys;
    // The first slot may have gained a best score.
    const saved = (): Uint8Array | undefined => parts?.[0] && this.#board.slot(parts[0].slot);
    const again = button(words.again, () => this.#restart(this.isAtRisk() ? this.#board.image : (saved() ?? program)));
    const sound = element("label", {}, this.#sound, words.sound);
    this.element = element(
      "div",
      { class: "player" },
      element("div", { class: "tube" }, this.#canvas, field, this.#transcript, this.#caption),
      keypad,
      element("div", { class: "controls actions" }, again, boardButton, sound, this.#led),
      this.#edits,
      element(
        "div",
        { class: "help stack" },
        help && markdown(help.brief, "brief"),
        help && markdown(help.rules, "rules"),
        element(
          "p",
          { class: "hint" },
          element("span", { class: "keys-hint" }, `${words.playHint} `),
          words.emulated(firmware.name),
        ),
      ),
    );
    this.element.classList.toggle("with-rules", Boolean(help?.rules));
    // A hidden tab gets no frames, and its last note would sound on.
    document.addEventListener("visibilitychange", () => this.#speaker.sound(0), { signal: this.#alive.signal });
    requestAnimationFrame((now) => this.#frame(now, now));
  }

  /** Whether the board holds lines other than the ones that it was given. */
  isAtRisk(): boolean {
    const lines = fromImage(this.#board.image, this.#board.firmware.platform)?.lines ?? [];
    const spelled = (each: Program["lines"]): string => JSON.stringify(each, ["number", "text"]);
    const given = [this.#playable, ...(this.#playable.parts ?? [])];
    return lines.length > 0 && given.every(({ program }) => spelled(program.lines) !== spelled(lines));
  }

  mayClose(): Promise<boolean> {
    return ask(words.loseEdits, words.throwAway);
  }

  dispose(): void {
    this.#alive.abort();
    this.#speaker.close();
  }

  #powerOn(program: Program | Uint8Array): Board {
    const { firmware, parts } = this.#playable;
    return startBoard(program, firmware, parts, Math.floor(Math.random() * 2 ** 31));
  }

  #restart(program: Program | Uint8Array): void {
    const before = this.#board;
    this.#board = this.#powerOn(program);
    for (const slot of before.slotNumbers) {
      const image = before.slot(slot);
      if (image) this.#board.setSlot(slot, image);
    }
    this.#due = 0;
    this.keys.field.focus();
  }

  #frame(before: number, now: number): void {
    if (this.#alive.signal.aborted) return;
    const board = this.#board;
    this.#due += Math.min((now - before) / 1000, LONGEST_STEP_SECONDS);
    // Whole frames, as a television shows them. What a program redraws within one then does not flicker.
    const [from, to] = [board.seconds, Math.floor(this.#due * FRAMES_A_SECOND) / FRAMES_A_SECOND];
    this.#speaker.muted = !this.#sound.checked;
    this.keys.holdButton();
    for (let passed = 0; from + passed < to; passed += SLICE_SECONDS) {
      board.runUntil(Math.min(from + passed + SLICE_SECONDS, to));
      this.#speaker.sound(board.tone, passed);
    }
    this.#showBoard(now % (2 * BLINK_MS) < BLINK_MS);
    requestAnimationFrame((next) => this.#frame(now, next));
  }

  #showBoard(cursor: boolean): void {
    const board = this.#board;
    const pixels = board.pixels({ cursor });
    if (pixels.some((dot, index) => dot !== this.#drawn[index])) draw(this.#canvas, pixels);
    this.#drawn = pixels;
    this.#led.classList.toggle("lit", board.pins.led);
    const text = board.screen.map((row) => toUnicode(row.replaceAll("\0", " "))).join("\n");
    if (text !== this.#transcript.textContent) {
      this.#transcript.textContent = text;
      show(this.#caption, captionFor(board, this.#playable.help));
    }
    const isEdited = this.isAtRisk();
    if (isEdited !== this.#edits.hasChildNodes())
      this.#edits.replaceChildren(...(isEdited ? this.#editControls() : []));
  }

  #editControls(): HTMLElement[] {
    const { program, firmware } = this.#playable;
    const download = (): void =>
      copyLink(copyOf(fromImage(this.#board.image, this.#board.firmware.platform) ?? program, firmware)).click();
    const undo = async (): Promise<void> => {
      if (await this.mayClose()) this.#restart(program);
    };
    return [
      element("span", { class: "hint" }, words.edited),
      button(words.download, download),
      button(words.undoEdits, undo),
    ];
  }
}

/** Runs a program in a dialog. Wherever in it the user clicks, the keys go to the board. */
export function openPlayer(title: string, playable: Playable): void {
  const player = new Player(playable);
  const { keys } = player;
  const dialog = openDialog(title, player);
  const listening = new AbortController();
  keys.listen(document, () => isTopmost(dialog), listening.signal);
  dialog.addEventListener("click", ({ detail }) => {
    // Not from someone who reached a control by Tab, or is selecting text to copy.
    if (detail > 0 && isTopmost(dialog) && !String(getSelection())) keys.field.focus({ preventScroll: true });
  });
  dialog.addEventListener("close", () => listening.abort());
  keys.field.focus();
}
