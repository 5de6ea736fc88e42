// The games, played on the emulator by keys and checked against the rules as they go. Times are modelled.
// `--ososugi`, `--puzzle`, `--puzzle-full` or `--tagged` chooses what to measure, and `--quick` plays 60 games rather than 300.
import type { Figure } from "./figure.ts";
import { measureOsosugi } from "./games/ososugi.ts";
import { measurePuzzle } from "./games/puzzle.ts";
import { measureFullPuzzle } from "./games/puzzle-full.ts";
import { measureTagged } from "./games/tagged.ts";

const MEASURES: Record<string, (games: number) => Figure[] | Promise<Figure[]>> = {
  "--ososugi": measureOsosugi,
  "--puzzle": measurePuzzle,
  "--puzzle-full": measureFullPuzzle,
  "--tagged": measureTagged,
};

export async function measure(): Promise<Figure[]> {
  const given = (flag: string): boolean => process.argv.includes(flag);
  const isChosen = Object.keys(MEASURES).some(given) ? given : () => true;
  const figures: Figure[] = [];
  for (const [flag, measureOne] of Object.entries(MEASURES))
    if (isChosen(flag)) figures.push(...(await measureOne(given("--quick") ? 60 : 300)));
  return figures;
}
