// Watches `life-full`, which looks for a key once a generation.
import type { Board } from "../../src/emulator/board.ts";
import { demand } from "./boards.ts";
import { nextGeneration } from "./life-model.ts";

/** Runs until the program next looks for a key, and gives the whole screen as the model has it. */
export function nextWorld(board: Board): string[] {
  board.run({ untilInkey: true });
  const { screen, display } = board;
  return Array.from({ length: display.height }, (_, y) =>
    (screen[y] ?? "").padEnd(display.width, "\0").replaceAll("\0", "."),
  );
}

/** Throws unless each of so many generations follows from the one before. Gives the last. */
export function watchGenerations(board: Board, first: string[], count: number): string[] {
  let world = first;
  for (let generation = 0; generation < count; generation++) {
    const expected = nextGeneration(world).join("\n");
    world = nextWorld(board);
    demand(world.join("\n") === expected, board, `the next generation should be\n${expected}\n`);
  }
  return world;
}
