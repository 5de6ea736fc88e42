// Method: each NAME.ts in programs/native is built for 1.4, and its twin NAME.c by `gcc -Os`. Both run on the emulated
// Cortex-M0, and must print the same numbers. gcc's bytes are those of NAME.c alone, and then with what it takes from
// libgcc; ours are all of the machine code, division included. Cycles include gcc's small driver and our start-up sum.
// Times are modelled: that of the machine code alone, then with the BASIC that checks it, calls it and prints, beside
// the same program built with `--no-native`. `--no-basic` leaves out those long runs.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, release } from "../firmware-tests/compiler/builds.ts";
import { ENTRY } from "../firmware-tests/compiler/reference/run.ts";
import { buildWithGcc, GCC_FLAGS, hasGcc } from "../firmware-tests/machine-code/gcc.ts";
import { Board } from "../src/emulator/board.ts";
import type { Figure } from "./figure.ts";

const FOLDER = join(import.meta.dirname, "programs", "native");
const target = release("1.4");
const CODE = target.platform.memory.program + 4;
/** With the picture on, a program has 56% of 48 MHz. */
const CYCLES_A_SECOND = 0.56 * 48e6;
const FOR_EVER = { maxStatements: 1e8 };

/** The last number on each line. */
const resultsOf = (board: Board): string => (board.takeSerial().match(/-?\d+(?=\D*\n)/g) ?? []).join();
const times = (ratio: number): string => `${ratio.toFixed(2)}x`;

function byGcc(name: string): { bytes: number; withLibrary: number; cycles: number; results: string } {
  const cwd = mkdtempSync(join(tmpdir(), "ichigo-twin-"));
  try {
    const gcc = (...words: string[]) => execFileSync("arm-none-eabi-gcc", [...GCC_FLAGS, "-Os", ...words], { cwd });
    const sizeOf = (file: string) =>
      Number(/\n\s*(\d+)/.exec(`${execFileSync("arm-none-eabi-size", [file], { cwd })}`)?.[1]);
    gcc("-c", join(FOLDER, `${name}.c`), "-o", "twin.o");
    gcc("-r", "twin.o", "-lgcc", "-o", "whole.o");
    const driver = readFileSync(join(FOLDER, `${name}.driver.c`), "utf8");
    const board = new Board({ firmware: target });
    for (const [at, byte] of buildWithGcc(driver, "-Os", ["-w", "-I", FOLDER, join(cwd, "twin.o")]).entries())
      board.poke(CODE + at, byte);
    board.type(`A=USR(${CODE},0)\n`).run(FOR_EVER);
    return {
      bytes: sizeOf("twin.o"),
      withLibrary: sizeOf("whole.o"),
      cycles: board.machineCode.cycles,
      results: resultsOf(board),
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function byUs(name: string, native: boolean): { bytes: number; cycles: number; seconds: number; results: string } {
  const compilation = build({ [ENTRY]: readFileSync(join(FOLDER, `${name}.ts`), "utf8") }, { target, native });
  const board = new Board({ firmware: target }).load(compilation.program);
  board.type("RUN\n").run({ maxStatements: 0 });
  const start = board.seconds;
  board.run(FOR_EVER);
  return {
    bytes: compilation.nativeBytes,
    cycles: board.machineCode.cycles,
    seconds: board.seconds - start,
    results: resultsOf(board),
  };
}

export async function measure(): Promise<Figure[]> {
  if (!hasGcc) return [{ name: "Machine code against gcc", measured: "skipped: arm-none-eabi-gcc is not installed" }];
  const names = readdirSync(FOLDER).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);
  return names.flatMap((name) => {
    const [ours, gcc] = [byUs(name, true), byGcc(name)];
    const basic = process.argv.includes("--no-basic") ? undefined : byUs(name, false);
    for (const { results } of [gcc, basic ?? gcc])
      if (results !== ours.results) throw new Error(`${name} gives ${ours.results}, not ${results}`);
    const library = gcc.withLibrary > gcc.bytes ? `, or ${gcc.withLibrary} with libgcc` : "";
    const seconds = ours.cycles / CYCLES_A_SECOND;
    return [
      {
        name: `${name}: bytes`,
        measured: `${ours.bytes} (${times(ours.bytes / gcc.withLibrary)})`,
        baseline: `gcc: ${gcc.bytes}${library}`,
        goal: "1.3x",
      },
      {
        name: `${name}: cycles`,
        measured: `${ours.cycles} (${times(ours.cycles / gcc.cycles)})`,
        baseline: `gcc: ${gcc.cycles}`,
        goal: "1.5x",
      },
      ...(basic
        ? [
            {
              name: `${name}: modelled time`,
              measured: `${seconds.toFixed(4)} s (${Math.round(basic.seconds / seconds)} times less), or ${ours.seconds.toFixed(2)} s with its BASIC`,
              baseline: `our BASIC: ${basic.seconds.toFixed(0)} s`,
              goal: "1,000 times less",
            },
          ]
        : []),
    ];
  });
}
