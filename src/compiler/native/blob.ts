/** The machine code of a program, as it lies at the end of the program area. */
import type { DataRun } from "../../basic/program.ts";
import { nativeMessages } from "../../diagnostics/catalogue/native.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { fromBytes } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { VARIABLE_NAMES } from "../../firmware/memory.ts";
import type { Home } from "../emit/allocate.ts";
import { calledFrom, loopHeads } from "../facts/graph.ts";
import { assemble, isLabel, type Row } from "./assemble.ts";
import type { Generated } from "./generate.ts";
import { lettersFrom } from "./runtime.ts";

/** Kept free behind the code, for a saved value. */
const BYTES_AFTER = 4;
/** As far as a jump reaches. */
export const MOST_BYTES = 2048;
const SHARED = "shared";
const LETTER = /#v(\d+)\]$/;

/** Its size is settled before BASIC is made, and only the letters of the variables that it shares come later. */
export class Blob {
  readonly address: number;
  readonly length: number;
  readonly #firstLetter: number;
  readonly #pieces: Generated["pieces"];
  readonly #code: readonly string[];
  readonly #data: readonly string[];
  readonly #rows: readonly Row[];

  /** Undefined if it is too long for its jumps. */
  static of(pieces: Generated["pieces"], data: readonly string[], target: Firmware): Blob | undefined {
    const code = pieces
      .flatMap(({ lines }) => lines)
      .filter((line, at, all) => all[at + 1] !== `${line.slice(2)}:` || !line.startsWith("b "));
    const rows = assemble(
      code.map((line) => line.replace(LETTER, "#0]")),
      data,
    );
    return rows && (rows.at(-1) as Row).offset <= MOST_BYTES ? new Blob(pieces, code, data, rows, target) : undefined;
  }

  private constructor(
    pieces: Generated["pieces"],
    code: readonly string[],
    data: readonly string[],
    rows: Row[],
    target: Firmware,
  ) {
    [this.#pieces, this.#code, this.#data, this.#rows] = [pieces, code, data, rows];
    this.#firstLetter = target.platform.memory.variables - lettersFrom(target);
    this.length = (rows.at(-1) as Row).offset;
    this.address = target.platform.memory.programEnd - BYTES_AFTER - this.length;
  }

  addressOf(label: string): number {
    return this.address + (this.#rows.find(({ text }) => text === `${label}:`) as Row).offset;
  }

  /** The sum is its length. Tables, constants and the routines of runtime.ts count as one. */
  get bytesByFunction(): { name: string; bytes: number }[] {
    const totals = new Map<string, number>();
    const owners = new Map(this.#pieces.map(({ label, routine }) => [`${label}:`, routine?.name ?? SHARED]));
    let name = SHARED;
    for (const { text, bytes } of this.#rows) {
      name = /^(=|table\d+:)/.test(text) ? SHARED : (owners.get(text) ?? name);
      if (bytes.length > 0) totals.set(name, (totals.get(name) ?? 0) + bytes.length);
    }
    return [...totals].map(([name, bytes]) => ({ name, bytes }));
  }

  /** How many loops its functions have. One that calls itself counts as a loop. */
  get loops(): number {
    const routines = this.#pieces.flatMap(({ routine }) => routine ?? []);
    return routines.reduce((sum, it) => sum + loopHeads(it.blocks).size + Number(calledFrom(it.blocks).has(it)), 0);
  }

  /** A variable has no letter if the only call that shares it can never happen. */
  link(homes: readonly Home[]): { readonly run: DataRun; readonly assembly: readonly string[] } {
    const offsetOf = (_: string, wanted: string): string => {
      const { letter } = homes.find(({ variables }) => variables.some(({ id }) => id === Number(wanted))) ?? {
        letter: "A",
      };
      if (!letter) throw programFailure(nativeMessages["native-too-many-shared"](), this.#pieces[0]?.routine?.place);
      return `#${this.#firstLetter + 2 * VARIABLE_NAMES.indexOf(letter)}]`;
    };
    const rows = assemble(
      this.#code.map((line) => line.replace(LETTER, offsetOf)),
      this.#data,
    ) as Row[];
    const shown = ({ offset, text }: Row): string =>
      isLabel(text) ? text : `  #${(this.address + offset).toString(16).toUpperCase()}  ${text}`;
    return {
      run: { address: this.address, bytes: fromBytes(Uint8Array.from(rows.flatMap(({ bytes }) => bytes))) },
      assembly: rows.slice(0, -1).map(shown),
    };
  }
}
