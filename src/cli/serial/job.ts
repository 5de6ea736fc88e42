import { createInterface } from "node:readline/promises";
import { spellSlots } from "../../basic/parts.ts";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { installWords } from "../../diagnostics/catalogue/install.ts";
import { printable } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { MemoryMap } from "../../firmware/platforms.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import type { FlashOptions } from "../../serial/flash.ts";
import type { Occupied } from "../../serial/install.ts";
import { type Build, openSource, type Source } from "../../source/source.ts";
import { printDiagnostics, printNotice, say } from "../console.ts";
import type { Device } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import type { Backups, SessionConsole } from "./session-console.ts";

export interface FlashRequest extends PortRequest, BackupRequest, ReadChoices {
  readonly target?: Firmware;
  readonly method?: "auto" | "type";
  readonly save?: number;
  readonly slots?: readonly number[];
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

  build(firmware: Firmware): Build {
    // What is said of a listing's POKEs depends on the board's memory map, so it waits until that is known.
    const { memory } = firmware.platform;
    if (this.source.listing && !this.warned.has(memory)) printDiagnostics(this.source.listingFor(firmware).diagnostics);
    this.warned.add(memory);
    const build = this.source.programFor(firmware, { lint: this.request.lint });
    if (!this.warned.has(firmware)) {
      printDiagnostics(build.diagnostics);
      const slots = build.parts.map(({ slot }) => slot);
      if (slots.length > 1 && !this.request.watch) printNotice(say(installWords.takesSlots(spellSlots(slots))));
    }
    this.warned.add(firmware);
    return build;
  }

  optionsFor(device: Device, terminal: SessionConsole, backups: Backups): FlashOptions {
    const { save, run, force } = this.request;
    return {
      ...terminal.optionsFor(device, backups),
      isListing: this.source.listing !== undefined,
      save,
      run,
      force,
      // With several boards, nobody could tell which one a question is about.
      confirmOverwrite: (slots) => {
        terminal.progress.hide();
        return terminal.oneBoard && askToOverwrite(slots, this.request.backup);
      },
      program: (firmware) => {
        terminal.progress.hide();
        return this.build(firmware);
      },
    };
  }
}

function question(slots: readonly Occupied[], backsUp: boolean): string {
  const [{ slot, title }] = slots as [Occupied];
  if (slots.length === 1)
    return say(title ? boardWords.replaceSlot(slot, printable(title)) : boardWords.replaceData(slot));
  const rows = slots.map(
    (each) => `  ${say(installWords.slot(each.slot))}: ${printable(each.title ?? say(installWords.untitled))}`,
  );
  printNotice([say(installWords.willReplace), ...rows, ...(backsUp ? [say(installWords.willBackUp)] : [])].join("\n"));
  return say(installWords.goOn);
}

/** False where there is nobody to ask. */
async function askToOverwrite(slots: readonly Occupied[], backsUp: boolean): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => prompt.once("close", () => resolve("")));
  const answer = await Promise.race([prompt.question(question(slots, backsUp)).catch(() => ""), closed]);
  prompt.close();
  return /^y(es)?$/i.test(answer.normalize("NFKC").trim());
}
