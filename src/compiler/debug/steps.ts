/** Marks where each statement of the source begins, as the front end translates it. */

import type { Probe } from "../../debugger/debug-build.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import type { Local, Statement } from "../front/core.ts";
import { constant } from "../front/translate/build.ts";
import type { Frame, Stepper } from "../front/translate/frame.ts";
import { PROBE } from "../ir/instruction.ts";

export class Steps implements Stepper {
  /** Those of the user's functions, each with its latest step. A frame's position is its scope's. */
  readonly frames = new Map<Frame, { readonly scope: number; latest?: Place }>();

  /** Variables declared with no value, which lose the one from the pass before. Their cells are filled in later. */
  readonly emptied: { readonly frame: Frame; readonly local: Local; readonly cells: number[] }[] = [];

  constructor(private readonly probes: Probe[]) {}

  before(frame: Frame, statement: Statement): void {
    const { place, pauses = false } = statement;
    if (!frame.instance.definition.place) return;
    const state = this.frames.get(frame) ?? { scope: this.frames.size };
    this.frames.set(frame, state);
    if (statement.kind === "declare" && !statement.value) {
      const cells: number[] = [];
      this.emptied.push({ frame, local: statement.local, cells });
      this.#tell(frame, { kind: "forget", cells });
    }
    // One statement of the source may be spelled out as several.
    if (!place || (place.line === state.latest?.line && place.column === state.latest.column)) return;
    state.latest = place;
    this.#mark(frame, place, pauses);
  }

  repeat(frame: Frame, step: readonly Statement[]): void {
    if (this.frames.has(frame) && !step.some(({ place }) => place)) this.#mark(frame, frame.place, false);
  }

  #mark(frame: Frame, place: Place, pauses: boolean): void {
    const { scope } = this.frames.get(frame) as { scope: number };
    this.#tell(frame, { kind: "step", place, scope, pauses });
  }

  #tell(frame: Frame, probe: Probe): void {
    frame.emit({ kind: "command", word: PROBE, args: [constant(this.probes.push(probe) - 1)] });
  }
}
