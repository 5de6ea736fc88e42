// Stored bytes before and after `minify`. The baseline is trivial stripping: comments and spaces out, short keywords
// in. With `--listings DIR` it also takes the median saving, for firmware 1.4, over the distinct programs there of
// 256 bytes or more. "Ordinary" ones are those in which minify finds no reading of the listing itself.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseProgram } from "../src/basic/parser.ts";
import { lineCost, type Program, programBytes } from "../src/basic/program.ts";
import { spellWord } from "../src/basic/spelling.ts";
import { Failure } from "../src/diagnostics/diagnostic.ts";
import { type Firmware, firmwareOf } from "../src/firmware/firmware.ts";
import { readListing } from "../src/listing/read.ts";
import { minify } from "../src/minify/minify.ts";
import { type Figure, median } from "./figure.ts";
import { outsideListings } from "./outside-listings.ts";

const MAGAZINE = join(import.meta.dirname, "../../shared/listings/magazine-ososugi-1.2.txt");
const LEAST_BYTES = 256;

/** A generous count: it keeps no comment line for a jump to land on, and parts no letters that would fuse. */
function strippedBytes({ lines }: Program, target: Firmware): number {
  return parseProgram(lines, target).reduce((sum, { text, tokens, statements }) => {
    if (statements.some(({ kind }) => kind === "unreadable")) return sum + lineCost(text.length);
    const code = tokens
      .filter(({ kind, word }) => kind !== "comment" && word !== "'" && word !== "THEN")
      .map((token) => (token.word ? spellWord(token.word, target) : text.slice(token.start, token.end)))
      .join("")
      .replace(/:+$/, "");
    return sum + (code ? lineCost(code.length) : 0);
  }, 0);
}

function read(file: string): Program[] {
  try {
    return [readListing(readFileSync(file), { file }).program];
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
}

function magazine(): Figure {
  const name = "The magazine's Ososugi for 1.2";
  const [program] = existsSync(MAGAZINE) ? read(MAGAZINE) : [];
  if (!program) return { name, measured: "skipped: the listing is not here" };
  const target = firmwareOf("1.2");
  const measured = `${programBytes(minify(program, { target }).program.lines)} of ${programBytes(program.lines)} bytes`;
  return { name, measured, baseline: `${strippedBytes(program, target)} stripped`, goal: "at most 970" };
}

function outside(): Figure[] {
  const target = firmwareOf("1.4");
  const distinct = new Map(
    outsideListings()
      .flatMap(read)
      .map((program) => [JSON.stringify(program), program]),
  );
  const results = [...distinct.values()]
    .filter(({ lines }) => programBytes(lines) >= LEAST_BYTES)
    .map((program) => {
      const start = performance.now();
      const { program: small, diagnostics } = minify(program, { target });
      const ms = performance.now() - start;
      const saving = (bytes: number): number => 1 - bytes / programBytes(program.lines);
      const isOrdinary = diagnostics.every(({ message }) => message.id !== "kept-self-reading");
      return {
        ms,
        isOrdinary,
        saved: saving(programBytes(small.lines)),
        stripped: saving(strippedBytes(program, target)),
      };
    });
  if (results.length === 0)
    return [{ name: "Median saving on outside listings", measured: "skipped: give --listings DIR" }];
  const percent = (values: readonly number[]): string => `${(median(values) * 100).toFixed(1)}%`;
  const ordinary = results.filter(({ isOrdinary }) => isOrdinary);
  return [
    {
      name: `Median saving, ${ordinary.length} ordinary outside listings`,
      measured: percent(ordinary.map(({ saved }) => saved)),
      baseline: `${percent(ordinary.map(({ stripped }) => stripped))} stripped`,
      goal: "at least 17%",
    },
    { name: `Median saving, all ${results.length}`, measured: percent(results.map(({ saved }) => saved)) },
    { name: "Median time to minify one", measured: `${median(results.map(({ ms }) => ms)).toFixed(0)} ms` },
  ];
}

export async function measure(): Promise<Figure[]> {
  return [magazine(), ...outside()];
}
