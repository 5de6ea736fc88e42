import { basename } from "node:path";
import { runWords } from "../../diagnostics/catalogue/reports.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { displayWidth, printable } from "../../diagnostics/render.ts";
import type { Board } from "../../emulator/board.ts";
import { panelOf } from "../../emulator/panel.ts";
import { hasColours, say } from "../console.ts";
import type { InputKeys } from "./input-keys.ts";
import { CELL_COLUMNS, terminalCell } from "./terminal-cells.ts";
import { deviceRows, inputRow, ledCell, type PanelRow, pinRows } from "./terminal-panel.ts";

const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;

function clipped(text: string, columns: number): string {
  return displayWidth(text) <= columns || text === "" ? text : clipped([...text].slice(0, -1).join(""), columns);
}

function drawn(row: PanelRow, columns: number): string {
  if (typeof row === "string") return clipped(row.slice(0, 2 * columns), columns);
  return row
    .slice(0, columns)
    .map((colour) => ledCell(colour, hasColours(process.stdout)))
    .join("");
}

/** Takes the side panel's place, and the terminal's full height. The caret, if it has it, is a column of its last row. */
export interface Pane {
  draw(columns: number, rows: number, hardware: readonly PanelRow[]): { rows: PanelRow[]; caret?: number };
}

/** With less for a pane, the screen's cells take one column each. */
const PANE_COLUMNS = 46;

/** Keeps a terminal showing the board's screen, by sending only what has changed. */
export class TerminalView {
  /** What was last written at each place. */
  private readonly shown = new Map<number, string>();
  private shownCursor = "";
  private size = "";

  /** The hints stand in the side panel, a row for each of their lines. */
  constructor(
    private readonly hints = "",
    private readonly inputKeys?: InputKeys,
    private readonly pane?: Pane,
  ) {}

  /** The escape sequences that bring a terminal of this size up to date. */
  update(board: Board, failure: Diagnostic | undefined, columns: number, rows: number): string {
    const { screen, memory } = board.firmware.platform;
    // The side panel fills what the screen leaves of an 80 by 24 terminal.
    const step = this.pane && columns < screen.columns * CELL_COLUMNS + PANE_COLUMNS ? 1 : CELL_COLUMNS;
    const blank = " ".repeat(step);
    const panelColumn = screen.columns * step;
    let output = "";
    if (this.size !== `${columns}x${rows}`) {
      this.size = `${columns}x${rows}`;
      this.shown.clear();
      output = "\x1b[2J";
    }
    // Each piece is placed on its own, so a character of unexpected width cannot shift the rest of its row.
    const put = (column: number, row: number, text: string): void => {
      const place = column * rows + row;
      if ((this.shown.get(place) ?? blank) !== text) output += moveTo(column, row) + text;
      this.shown.set(place, text);
    };

    const { width, height, on, inverted, cursor } = board.display;
    const cells: string[] = [];
    const room = columns - panelColumn - 2;
    const pane = this.pane?.draw(Math.max(1, room), rows, deviceRows(panelOf(board.pins), 1));
    const panel = pane?.rows ?? this.panelRows(board, failure, room);
    const shade = pane ? "\x1b[22m" : "";
    for (let y = 0; y < (pane ? rows : Math.min(screen.rows, rows)); y++) {
      for (let x = 0; x < screen.columns && (x + 1) * step <= columns; x++) {
        const code = board.peek(memory.screen + y * width + x);
        cells[code] ??= terminalCell(board.look(code), inverted, step);
        put(x * step, y, on && x < width && y < height ? cells[code] : blank);
      }
      if (room > 0) put(panelColumn, y, `\x1b[K\x1b[2m| ${shade}${drawn(panel[y] ?? "", room)}\x1b[22m`);
    }
    if (columns < panelColumn || rows < screen.rows) {
      const advice = say(runWords.enlarge);
      if (output) output += `${moveTo(0, rows - 1)}\x1b[K\x1b[7m${clipped(advice, columns)}\x1b[27m`;
    }

    const boardCaret = on && cursor.shown && cursor.y >= 0 && moveTo(cursor.x * step, cursor.y);
    const caretAt = pane?.caret === undefined ? boardCaret : moveTo(panelColumn + 2 + pane.caret, rows - 1);
    const caret = caretAt ? `${caretAt}\x1b[?25h` : "";
    if (output === "" && caret === this.shownCursor) return "";
    this.shownCursor = caret;
    return `\x1b[?25l${output}${caret}`;
  }

  /** What is not in use takes no row, and the hints have what is left. */
  private panelRows(board: Board, failure: Diagnostic | undefined, columns: number): PanelRow[] {
    const place = failure?.place;
    const panel = panelOf(board.pins);
    return [
      `BASIC ${board.firmware.name}`,
      say(runWords.breakKey),
      say(runWords.leaveKey),
      "Ctrl-T ABC/abc",
      "F5     RUN",
      say(runWords.buttonKey),
      say(runWords.inputKeys),
      "",
      this.inputKeys ? inputRow(this.inputKeys.chosen, columns) : "",
      ...pinRows(panel.pins, board.tone),
      ...deviceRows(panel, 1),
      board.state === "asleep" ? "SLEEP" : "",
      ...(place ? [say(runWords.errorAt(place.line)), printable(basename(place.file))] : this.hints.split("\n")),
    ];
  }
}
