import { reliesOnMap } from "../analysis/addresses.ts";
import type { Program } from "../basic/program.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { ScreenSize } from "../firmware/platforms.ts";
import type { Connection } from "../serial/connection.ts";
import type { BackupOptions } from "../serial/old-program.ts";
import { hasId, type Session, withSession } from "../serial/session.ts";
import { putBack, setAside } from "../serial/set-aside.ts";
import { type Answer, agree, examine, examineEmulator, fitsOn } from "./examine.ts";
import { type Probe, probesFor, riskyProbe, SAMPLES } from "./probes.ts";

export interface DoctorOptions extends BackupOptions {
  /** Builds a TypeScript source. */
  readonly compile: (source: string, firmware: Firmware) => Promise<Program>;
  /** Ends with the probe that may freeze the board. */
  readonly risky?: boolean;
  readonly onProbe?: (done: number, total: number) => void;
}

export interface Check extends Probe {
  readonly agrees: boolean;
  readonly board: Answer;
  readonly emulator: Answer;
}

/** It holds nothing of the owner's: no program, slot title, port or path. */
export interface Findings {
  /** What the board is, or was taken for. */
  readonly firmware: string;
  readonly versionNumber: number;
  readonly recognised: boolean;
  readonly smallScreen?: ScreenSize;
  readonly checks: readonly Check[];
  /** The probes that this board's screen or slots did not allow. */
  readonly skipped: readonly Probe["id"][];
}

export interface Visit {
  readonly findings: Findings;
  /** What ended the visit early. Its last note says what the board holds. */
  readonly failure?: Failure;
}

/** A differing answer may be noise, so it counts only once it has come twice, or at the last try. */
const TRIES = 3;

async function chooseProbes(session: Session, { compile, risky }: DoctorOptions): Promise<Probe[]> {
  const { firmware, memoryIsMapped } = session;
  const compiled = new Map<Probe["id"], Program>();
  for (const [id, source] of Object.entries(SAMPLES)) {
    const program = await compile(`import { print } from "ichigo/board";\n${source}`, firmware);
    if (memoryIsMapped || !reliesOnMap(program, firmware)) compiled.set(id as Probe["id"], program);
  }
  return [...probesFor(session, compiled), ...(risky ? [riskyProbe(firmware)] : [])];
}

/** Gives each try's result as it comes, since a board that has frozen answers no second one. */
async function* tryProbe(session: Session, probe: Probe): AsyncGenerator<Check> {
  const { smallScreen } = session.editor;
  if (smallScreen && !fitsOn(smallScreen, probe)) return;
  const emulator = await examineEmulator(probe, session.firmware, smallScreen);
  const seen: string[] = [];
  while (emulator && seen.length < TRIES) {
    const board = await examine(session, probe);
    if (!board) return;
    const agrees = agree(probe, board, emulator);
    yield { ...probe, agrees, board, emulator };
    if (agrees || seen.includes(board.join())) return;
    seen.push(board.join());
  }
}

/** Compares a board with the emulator, and puts its program back. It throws only if nothing was erased. */
export async function doctor(connection: Connection, options: DoctorOptions): Promise<Visit> {
  const checks: Check[] = [];
  const skipped: Probe["id"][] = [];
  let findings: Findings | undefined;
  try {
    return await withSession(connection, options, undefined, async (session) => {
      const { firmware, identity, editor } = session;
      const probes = await chooseProbes(session, options);
      const original = await setAside(session, options);
      const { versionNumber, recognised } = identity;
      findings = {
        firmware: firmware.name,
        versionNumber,
        recognised,
        smallScreen: editor.smallScreen,
        checks,
        skipped,
      };
      session.state = "board-incomplete";
      let interruption: unknown;
      try {
        for (const [index, probe] of probes.entries()) {
          options.onProbe?.(index, probes.length);
          const place = checks.length;
          for await (const check of tryProbe(session, probe)) checks[place] = check;
          if (checks.length === place) skipped.push(probe.id);
        }
      } catch (error) {
        if (!hasId(error, "interrupted")) throw error;
        interruption = error;
      }
      // Ctrl-C stops the probes, but not the return of the program.
      editor.wire.ignoreAbort();
      await session.startOver();
      await session.persist(() => editor.run("CLV"));
      await putBack(session, original, options.journal);
      await session.persist(() => editor.run("CLS"));
      if (interruption) throw interruption;
      return { findings };
    });
  } catch (error) {
    if (!findings || !(error instanceof Failure)) throw error;
    return { findings, failure: error };
  }
}
