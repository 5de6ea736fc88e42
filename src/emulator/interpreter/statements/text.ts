import { Control } from "../../../firmware/charset.ts";
import { Cost } from "../../devices/clock.ts";
import { NO_KEY } from "../../devices/keyboard.ts";
import { HIDDEN_ROW } from "../../devices/screen.ts";
import type { Machine, Task } from "../../machine.ts";
import { bracketed, expression, shiftLeft, target } from "../expression.ts";
import type { Statements } from "../statement.ts";
import { byToken, CLOSE, COMMA, QUOTE, tokenOf } from "../tokens.ts";
import { resumeAfter } from "../trail.ts";

const SEMICOLON = tokenOf(";");
/** The firmware divides out five digits, however short the number. */
const DIGITS_WORK = 5 * Cost.division;
const MEMORY_MAP = "#000 CHAR\n#700 PCG\n#800 VAR\n#900 VRAM\n#C00 LIST\n";

function printString(machine: Machine): void {
  machine.printMemory(machine.scanner.position, machine.scanner.skipString());
}

/** A format's value, and its width if it has one. */
function formatArguments(machine: Machine): [value: number, width: number | undefined] {
  const value = bracketed(machine);
  const width = machine.scanner.accept(COMMA) ? bracketed(machine) : undefined;
  machine.scanner.expect(CLOSE);
  return [value, width];
}

/** A number too wide for its field keeps its last digits and loses its sign. */
function printDecimal(machine: Machine, value: number, width = 0): void {
  const text = String(value);
  const fits = width <= 0 || text.length <= width;
  machine.clock.work += DIGITS_WORK;
  machine.print(fits ? text.padStart(width) : String(Math.abs(value)).slice(-width));
}

function printBits(machine: Machine, bitsPerDigit: number): void {
  const [value, width] = formatArguments(machine);
  const base = 1 << bitsPerDigit;
  const unsigned = value & 0xffff;
  for (let digit = (width || unsigned.toString(base).length) - 1; digit >= 0; digit--) {
    machine.put("0123456789ABCDEF".charCodeAt(shiftLeft(machine, unsigned, -digit * bitsPerDigit) & (base - 1)));
  }
}

/** What PRINT takes besides a number. */
const ITEMS = byToken<(machine: Machine) => void>({
  '"': printString,
  "CHR$(": (machine) => {
    do machine.put(bracketed(machine) & 0xff);
    while (machine.scanner.accept(COMMA));
    machine.scanner.expect(CLOSE);
  },
  "STR$(": (machine) => {
    const [address, limit = -1] = formatArguments(machine);
    // Text on the screen may change as it is printed, so its end is not looked for beforehand.
    for (let done = 0; done !== limit && machine.memory.isText(address + done); done++) {
      machine.put(machine.memory.read(address + done));
    }
  },
  "DEC$(": (machine) => printDecimal(machine, ...formatArguments(machine)),
  "HEX$(": (machine) => printBits(machine, 4),
  "BIN$(": (machine) => printBits(machine, 1),
});

function print(machine: Machine): void {
  const { scanner } = machine;
  let endsLine = true;
  while (!scanner.atEnd()) {
    const item = ITEMS[scanner.peek()];
    if (item) {
      scanner.take();
      item(machine);
    } else printDecimal(machine, expression(machine));
    endsLine = !scanner.accept(SEMICOLON);
    if (endsLine && !scanner.atEnd() && scanner.expect(COMMA)) {
      machine.put(machine.firmware.has("printCommaIsSpace") ? 0x20 : Control.Tab);
    }
  }
  if (endsLine) machine.put(Control.NewLine);
}

/** Lets the user edit the row until Enter. False after ESC. */
function* editAnswer(machine: Machine): Task<boolean> {
  const { keyboard, screen } = machine;
  const firstColumn = screen.x;
  for (;;) {
    const key = keyboard.escaped ? NO_KEY : keyboard.take();
    if (keyboard.escaped || key === Control.NewLine) return !keyboard.escaped;
    const leavesField =
      key === Control.Up ||
      key === Control.Down ||
      (screen.x === firstColumn && (key === Control.Left || key === Control.Backspace));
    if (key === NO_KEY) yield "key";
    else if (leavesField || key === Control.Escape) continue;
    else if (machine.uart.echoes) machine.put(key, true);
    else machine.editor.put(key, true);
  }
}

/** The answer is whatever stands on the screen from the prompt on, read as an expression. */
function* input(machine: Machine): Task {
  const { scanner, screen } = machine;
  if (scanner.accept(QUOTE)) {
    printString(machine);
    scanner.expect(COMMA);
  } else machine.print("?");
  const place = target(machine);
  scanner.expectEnd();
  if (screen.y === HIDDEN_ROW) scanner.fail("Not match");

  const answer = screen.cursor;
  machine.state = "input";
  screen.cursorShown = true;
  const answered = yield* editAnswer(machine);
  machine.state = "running";
  screen.cursorShown = false;
  if (!answered) return;

  const statementEnd = scanner.position;
  const readAnswer = (): void => {
    scanner.start(answer);
    scanner.lenient = true;
    machine.memory.variables[place] = expression(machine);
  };
  try {
    readAnswer();
  } catch (thrown) {
    yield* resumeAfter(machine, thrown, readAnswer);
  }
  scanner.start(statementEnd);
  machine.put(Control.NewLine);
}

export const TEXT: Statements = {
  "PRINT ?": print,
  INPUT: input,
  HELP: (machine) => {
    machine.print(MEMORY_MAP);
    machine.scanner.expectEnd();
  },
  CLK: ({ scanner, keyboard }) => {
    keyboard.clear();
    scanner.expectEnd();
  },
};
