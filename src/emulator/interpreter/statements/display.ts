import { drawDot, drawLine } from "../../devices/dots.ts";
import type { Machine } from "../../machine.ts";
import { expression, optionalArgument, soleArgument } from "../expression.ts";
import type { Statements } from "../statement.ts";
import { COMMA } from "../tokens.ts";

const LARGEST_ZOOM = 3;

function locate(machine: Machine): void {
  const { scanner, screen } = machine;
  const first = expression(machine);
  const row = optionalArgument(machine);
  if (row !== undefined) screen.cursorShown = Boolean(optionalArgument(machine, "locateCursor"));
  else if (!machine.firmware.has("locateByIndex")) scanner.fail("Syntax error");
  scanner.expectEnd();
  if (row === undefined) machine.locate(first % screen.width, (first / screen.width) | 0);
  else machine.locate(first, row);
}

/** 0 is off. Odd modes are white on black and even ones the reverse; each pair doubles the size. */
function video(machine: Machine): void {
  const { screen, firmware } = machine;
  const mode = expression(machine);
  const divider = optionalArgument(machine, "videoClockDivider") ?? 1;
  machine.scanner.expectEnd();
  screen.on = mode !== 0;
  machine.clock.setVideo(screen.on, screen.on ? 1 : divider & 0xff || 1);
  if (!screen.on) return;
  screen.inverted = firmware.has("invertedVideo") && mode % 2 === 0;
  const zoom = firmware.has("largeVideo") ? Math.max(0, Math.min((mode - 1) >> 1, LARGEST_ZOOM)) : 0;
  const { columns, rows } = machine.persistent.screenSize;
  if (screen.width === columns >> zoom) return;
  screen.width = columns >> zoom;
  screen.height = rows >> zoom;
  machine.clearScreen();
}

/** `DRAW x,y[,pen]` or `DRAW x,y,x,y[,pen]`. The token after the last number is lost, even an ELSE. */
function draw(machine: Machine): void {
  const { scanner } = machine;
  const values: number[] = [];
  do values.push(expression(machine));
  while (scanner.take() === COMMA && values.length < 5);
  if (values.length === 1) scanner.fail("Syntax error");
  scanner.expectEnd();
  const pen = values.length % 2 === 1 ? (values.pop() as number) : 1;
  const [x = 0, y = 0, toX, toY = 0] = values;
  if (toX === undefined) drawDot(machine, x, y, pen);
  else drawLine(machine, [x, y], [toX, toY], pen);
}

export const DISPLAY: Statements = {
  CLS: (machine) => {
    machine.scanner.expectEnd();
    machine.clearScreen();
  },
  "LOCATE LC": locate,
  SCROLL: (machine) => machine.scroll(soleArgument(machine)),
  VIDEO: video,
  DRAW: draw,
  SWITCH: (machine) => {
    const chosen = machine.scanner.atEnd() ? undefined : expression(machine);
    if (chosen !== undefined) optionalArgument(machine, "switchContrast");
    machine.scanner.expectEnd();
    if (!machine.firmware.has("lcdOutput")) return;
    machine.persistent.pins.lcd = chosen === undefined ? !machine.persistent.pins.lcd : chosen !== 0;
  },
};
