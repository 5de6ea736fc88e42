import { createInterface } from "node:readline/promises";
import type { Program } from "../../basic/program.ts";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { printable } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { MemoryMap } from "../../firmware/platforms.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import type { FlashOptions } from "../../serial/flash.ts";
import { openSource, type Source } from "../../source/source.ts";
import { printDiagnostics, say } from "../console.ts";
import type { Device } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import type { SessionConsole } from "./session-console.ts";

export interface FlashRequest extends PortRequest, BackupRequest, ReadChoices {
  readonly target?: Firmware;
  readonly method?: "auto" | "type";
  readonly save?: number;
  readonly force?: boolean;
  readonly run?: boolean;
  readonly watch?: boolean;
  readonly each?: boolean;
  readonly lint: boolean;
  readonly json?: boolean;
}

/** One reading of SOURCE, to be flashed to any number of boards. */
export class FlashJob {
  /** The firmware and the maps whose warnings have been printed. */
  private readonly warned = new Set<Firmware | MemoryMap>();

  private constructor(
    readonly source: Source,
    readonly request: FlashRequest,
  ) {}

  static async open(argument: string, request: FlashRequest): Promise<FlashJob> {
    return new FlashJob(await openSource(argument, { ...request, ready: true }), request);
  }

  build(firmware: Firmware): Program {
    // What is said of a listing's POKEs depends on the board's memory map, so it waits until that is known.
    const { memory } = firmware.platform;
    if (this.source.listing && !this.warned.has(memory)) printDiagnostics(this.source.listingFor(firmware).diagnostics);
    this.warned.add(memory);
    const { program, diagnostics } = this.source.programFor(firmware, { lint: this.request.lint });
    if (!this.warned.has(firmware)) printDiagnostics(diagnostics);
    this.warned.add(firmware);
    return program;
  }

  optionsFor(device: Device, terminal: SessionConsole, onBackup?: (path: string) => void): FlashOptions {
    const { method, save, run, force, baud = 115200 } = this.request;
    return {
      ...terminal.optionsFor(device, onBackup),
      // The bulk route counts on a block taking less than a frame.
      method: baud < 115200 ? "type" : method,
      isListing: this.source.listing !== undefined,
      save,
      run,
      force,
      program: (firmware) => {
        terminal.progress.hide();
        return this.build(firmware);
      },
    };
  }
}

/** False where there is nobody to ask. */
export async function askToOverwrite(slot: number, title: string | undefined): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => prompt.once("close", () => resolve("")));
  const question = say(
    title === undefined ? boardWords.replaceData(slot) : boardWords.replaceSlot(slot, printable(title)),
  );
  const answer = await Promise.race([prompt.question(question).catch(() => ""), closed]);
  prompt.close();
  return /^y(es)?$/i.test(answer.normalize("NFKC").trim());
}
