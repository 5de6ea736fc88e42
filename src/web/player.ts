import type { Part } from "../basic/parts.ts";
import { fromImage, type Program } from "../basic/program.ts";
import type { Board } from "../emulator/board.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { foldLine } from "../listing/fold.ts";
import type { Help } from "../listing/help.ts";
import { copyLink } from "./copy-link.ts";
import { copyOf } from "./copy-store.ts";
import { ask, type Content, isTopmost, openDialog } from "./dialog.ts";
import { button, element, show } from "./dom.ts";
import { LiveBoard } from "./live-board.ts";
import { markdown } from "./markdown.ts";
import { copySlots, startBoard } from "./screen.ts";
import { words } from "./words.ts";

interface Playable {
  readonly program: Program;
  /** What the slots hold at the start. */
  readonly parts?: readonly Part[];
  readonly firmware: Firmware;
  readonly help?: Help;
}

/** The caption for the lowest line of the screen that has one. A row that continues a line, as in a LIST, has none. */
function captionFor(board: Board, help: Help | undefined): string | undefined {
  const rows = board.screen;
  const continues = (y: number): boolean => rows[y - 1]?.length === board.display.width;
  const starts = rows.filter((_, y) => !continues(y)).map((row) => row.replaceAll("\0", " ").trim());
  const captionOf = (row: string): string | undefined =>
    help?.captions.find(({ shown }) => row.startsWith(foldLine(shown, "unicode").bytes))?.text;
  return starts.map(captionOf).findLast(Boolean);
}

/** A live board with the program's help. Make it in a click, for the sound. */
class Player implements Content {
  readonly element: HTMLElement;
  readonly live: LiveBoard;
  readonly #playable: Playable;
  readonly #caption = element("p", { class: "ending", role: "status" });
  readonly #edits = element("div", { class: "edits actions" });

  constructor(playable: Playable) {
    const { program, parts, firmware, help } = playable;
    this.#playable = playable;
    this.live = new LiveBoard(this.#powerOn(program), (hasNewText) => this.#showNotes(hasNewText));
    const { tube, keys, controls } = this.live;
    tube.append(this.#caption);
    // The first slot may have gained a best score.
    const saved = (): Uint8Array | undefined => parts?.[0] && this.#board.slot(parts[0].slot);
    const again = button(words.again, () => this.#restart(this.isAtRisk() ? this.#board.image : (saved() ?? program)));
    this.element = element(
      "div",
      { class: "player" },
      tube,
      keys.keypad,
      element("div", { class: "controls actions" }, again, ...controls),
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
    this.live.start();
  }

  get #board(): Board {
    return this.live.board;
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
    this.live.dispose();
  }

  #powerOn(program: Program | Uint8Array): Board {
    const { firmware, parts } = this.#playable;
    return startBoard(program, firmware, parts, Math.floor(Math.random() * 2 ** 31));
  }

  #restart(program: Program | Uint8Array): void {
    const before = this.#board;
    this.live.start(this.#powerOn(program));
    copySlots(before, this.#board);
    this.live.keys.field.focus();
  }

  #showNotes(hasNewText: boolean): void {
    if (hasNewText) show(this.#caption, captionFor(this.#board, this.#playable.help));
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
  const { keys } = player.live;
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
