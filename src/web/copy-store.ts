// The copies of boards' programs that the browser keeps. None is ever dropped unasked.
import type { Program } from "../basic/program.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { Database } from "./database.ts";

/** As it is stored. Any change that an older page would misread needs a new `version`, and this one must still be read. */
export interface Copy {
  readonly version: 1;
  /** The slot that held it. Otherwise it was in memory. */
  readonly slot?: number;
  /** Made from the program, so that each is kept once. */
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly takenAt: number;
  readonly release: string;
  readonly program: Program;
}

const copies = new Database<Copy>("ichigo", "copies");

export function copyOf(program: Program, { release }: Firmware, slot?: number): Copy {
  const copy = { version: 1, id: JSON.stringify(program), takenAt: Date.now(), release, program } as const;
  return slot === undefined ? copy : { ...copy, id: `${slot} ${copy.id}`, slot };
}

/** Rejects if the storage is full or blocked. */
export function storeCopy(copy: Copy): Promise<void> {
  return copies.change((store) => store.put(copy));
}

export function deleteCopy({ id }: Copy): Promise<void> {
  return copies.change((store) => store.delete(id));
}

/** Gives the copies, newest first, now and after each change. */
export function watchCopies(show: (copies: readonly Copy[]) => void): void {
  const read = async (): Promise<void> => {
    const stored = await copies.all(1).catch(() => []);
    show(stored.sort((a, b) => b.takenAt - a.takenAt));
  };
  copies.watch(read);
  void read();
}
