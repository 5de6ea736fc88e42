// What `@native` does for two whole programs, on firmware 1.4.
import { boardRunning, demand } from "../../firmware-tests/games/boards.ts";
import { nextWorld, watchGenerations } from "../../firmware-tests/games/life-watcher.ts";
import { Keys } from "../../firmware-tests/games/puzzle-player.ts";
import { programBytes } from "../../src/basic/program.ts";
import type { Compilation } from "../../src/compiler/compilation.ts";
import type { Board } from "../../src/emulator/board.ts";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { type Figure, median } from "../figure.ts";
import { compileEdited, type Edit, tagNative } from "./edited.ts";
import { longest, seconds } from "./puzzle.ts";

const FIRMWARE = firmwareOf("1.4");
const MOST_STATEMENTS = 10_000;

/** Machine code cannot print, and its refusal advises this. */
const POKE_THE_PIECE: Edit[] = [
  ["locate, print,", "locate, poke, SCREEN, SCREEN_WIDTH, print,"],
  [
    "locate(11 + piece.x + dx, piece.y + dy);\n    write(c);",
    "poke(SCREEN + 11 + piece.x + dx + (piece.y + dy) * SCREEN_WIDTH, c.charCodeAt(0));",
  ],
];

function size({ program, parts, nativeBytes }: Compilation): string {
  const lines = (parts.length > 0 ? parts : [{ program }]).map((part) => programBytes(part.program.lines));
  return `${lines.join(" + ")} bytes of BASIC and ${nativeBytes} of machine code`;
}

/** From the moment that the game takes the key until the piece stands whole in its new place. */
function tetrisKeySeconds(board: Board, key: string): number {
  const piece = (): string[] =>
    board.screen.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "#" ? `${x},${y}` : [])));
  const stepUntil = (isDone: () => boolean): void => {
    for (let statements = 0; !isDone(); statements++) {
      demand(statements < MOST_STATEMENTS, board, "the piece did not move");
      board.run({ maxStatements: 1 });
    }
  };
  board.press(key.charCodeAt(0));
  stepUntil(() => board.peek(FIRMWARE.platform.memory.keyCount) === 0);
  const [start, before] = [board.seconds, piece().join()];
  stepUntil(() => piece().length === 4 && piece().join() !== before);
  return board.seconds - start;
}

function measureTetris(how: string, edits: readonly Edit[], goal?: string): Figure {
  const path = packagePath("firmware-tests", "programs", "natural", "tetris.ts");
  const built = compileEdited(path, edits, { target: FIRMWARE, slots: [0, 1] });
  const board = boardRunning(built, FIRMWARE, 0);
  board.run({ untilInkey: true });
  const round = [Keys.Down, Keys.Left, Keys.Up, Keys.Right, Keys.Up];
  const times = round.map((key) => tetrisKeySeconds(board, key));
  return {
    name: `Tetris, ${how}: a key, modelled, median and worst`,
    measured: `${seconds(median(times))}, ${longest(times)}; ${size(built)}`,
    goal,
  };
}

function measureLife(): Figure {
  const path = packagePath("listings", "life-full.ts");
  const rate = (built: Compilation, generations: number): number => {
    const board = boardRunning(built, FIRMWARE, 0);
    const first = nextWorld(board);
    const start = board.seconds;
    watchGenerations(board, first, generations);
    return generations / (board.seconds - start);
  };
  const built = compileEdited(path, [], { target: FIRMWARE });
  const untagged = compileEdited(path, [["/** @native */", ""]], { target: FIRMWARE });
  return {
    name: "Life on 32x24: generations a second, modelled, with its wait for a video frame",
    measured: `${rate(built, 60).toFixed(1)}; ${size(built)}`,
    baseline: `${rate(untagged, 2).toFixed(3)} without the tag`,
    goal: "at least 30, within 1,024 bytes",
  };
}

export function measureTagged(): Figure[] {
  return [
    measureLife(),
    measureTetris("untagged", []),
    measureTetris("with @native on fits and rotate", ["fits", "rotate"].map(tagNative), "at most 0.05 s"),
    measureTetris(
      "with @native on tryMove, and poke for write",
      [tagNative("tryMove"), ...POKE_THE_PIECE],
      "at most 0.05 s",
    ),
  ];
}
