import { Failure } from "../diagnostics/diagnostic.ts";
import type { Connection } from "./connection.ts";
import { type FlashOptions, type FlashResult, flash } from "./flash.ts";
import { hasId } from "./session.ts";
import { Wire } from "./wire.ts";

export type FlashOutcome = FlashResult | Failure;

interface EachOptions extends FlashOptions {
  /** Polled between boards. True when a person says that the next one is there, though it printed no banner. */
  readonly nextIsReady?: () => boolean;
}

const BANNER = /Ichigo\w* BASIC/;
const POLL_MS = 100;

/** For one board among many, whose failure must not stop the rest. */
export async function outcomeOf(work: Promise<FlashResult>): Promise<FlashOutcome> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

/** Flashes board after board through one adapter, each for its own firmware, until the abort or the adapter goes. */
export async function* flashEach(connection: Connection, options: EachOptions): AsyncGenerator<FlashOutcome> {
  for (;;) {
    let answered = false;
    const onProgress: FlashOptions["onProgress"] = (progress) => {
      answered ||= progress.phase !== "connecting";
      options.onProgress?.(progress);
    };
    const outcome = await outcomeOf(flash(connection, { ...options, onProgress }));
    if (hasId(outcome, "board-silent")) continue;
    if (!answered && (hasId(outcome, "interrupted") || hasId(outcome, "connection-lost"))) return;
    yield outcome;
    if (!(await nextBoardArrives(connection, options))) return;
  }
}

/** Only listens, because a probe would stop the program on a board that is done. */
async function nextBoardArrives(connection: Connection, options: EachOptions): Promise<boolean> {
  const wire = new Wire(connection, options);
  try {
    while (!BANNER.test(wire.heard) && !options.nextIsReady?.()) await wire.skipUntilQuiet(POLL_MS, POLL_MS);
    // The rest of the banner comes a character a frame, and the editor starts after it.
    await wire.skipUntilQuiet(POLL_MS, 10 * POLL_MS);
    return true;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}
