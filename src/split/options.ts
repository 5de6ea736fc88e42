import type { DataRun } from "../basic/program.ts";
import type { Destination, Expression, Statement } from "../basic/syntax.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { FlowNode } from "../layout/flow.ts";
import type { LayoutOptions } from "../layout/layout.ts";

/** Something beside the statements that a part must hold if one of its statements needs it. Compared by identity. */
export interface Need {
  readonly bytes: number;
  /** There is only one, and it is in the first part. */
  readonly isInFirst?: boolean;
}

/** What must hold for the roll call to go on: at the first part that it comes to, and at each that has data. */
export interface Guard {
  readonly first: readonly Statement[];
  readonly withData: readonly Statement[];
}

/** The tables and machine code of a compiled program. */
export interface Cargo {
  /** What every part holds, whatever its statements. */
  readonly commonBytes: number;
  readonly guard?: Guard;
  needsOf(node: FlowNode): readonly Need[];
  /** Places what one part needs, each need listed as often as it is used, in lines that start at this address. */
  pack(needs: readonly Need[], address: number): Packed;
}

export interface Packed {
  readonly lines: readonly BoardText[];
  readonly data: readonly DataRun[];
  /** At the end of the program area. */
  readonly reservedBytes: number;
  /** Gives an expression this part's addresses. */
  relocate(expression: Expression): Expression;
}

/** What the program never touches, and so may say where a subroutine in another part returns to. */
export interface Spares {
  readonly letters: readonly string[];
  readonly firstCell: number;
  readonly cells: number;
}

export interface SplitOptions extends Omit<LayoutOptions, "spareLetters" | "lineLength"> {
  readonly slots: readonly number[];
  readonly partBytes: number;
  readonly spares: Spares;
  readonly cargo?: Cargo;
  /** Whether no FOR's start can pass its end while the loop runs. */
  readonly hasSteadyLoops?: boolean;
}

export function spareHomes({ letters, firstCell, cells }: Spares): Destination[] {
  const cell = (offset: number): Destination => ({
    kind: "element",
    index: { kind: "number", value: firstCell + offset },
  });
  return [
    ...letters.map((name): Destination => ({ kind: "variable", name })),
    ...Array.from({ length: cells }, (_, offset) => cell(offset)),
  ];
}
