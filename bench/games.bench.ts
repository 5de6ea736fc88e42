// The two games, played on the emulator by keys and checked against the rules as they go. Times are modelled.
// `--ososugi` or `--puzzle` measures one game, and `--quick` plays 60 games rather than 300.
import type { Figure } from "./figure.ts";
import { measureOsosugi } from "./games/ososugi.ts";
import { measurePuzzle } from "./games/puzzle.ts";

export async function measure(): Promise<Figure[]> {
  const given = (flag: string): boolean => process.argv.includes(flag);
  const games = given("--quick") ? 60 : 300;
  return [
    ...(given("--puzzle") ? [] : await measureOsosugi(games)),
    ...(given("--ososugi") ? [] : await measurePuzzle(games)),
  ];
}
