import { SingleBar } from "cli-progress";
import { flashPhases } from "../../diagnostics/catalogue/board-reports.ts";
import { installWords } from "../../diagnostics/catalogue/install.ts";
import type { Progress } from "../../serial/session.ts";
import { say } from "../console.ts";

type Phase = keyof typeof flashPhases;

/** One line on a terminal, which gives way to any message. */
export class ProgressLine {
  private bar: SingleBar | undefined;
  private label = "";

  constructor(private readonly wanted: boolean) {}

  show({ phase, done, total, slot }: Omit<Progress, "phase"> & { readonly phase: Phase }): void {
    if (!this.wanted || !process.stderr.isTTY) return;
    const label = `${slot === undefined ? "" : `${say(installWords.slot(slot))}: `}${say(flashPhases[phase])}${total > 0 ? " [{bar}] {percentage}%" : "..."}`;
    if (label !== this.label) this.hide();
    this.label = label;
    if (!this.bar) {
      // `linewrap` leaves the terminal's wrapping alone, which a second Ctrl-C would not restore.
      this.bar = new SingleBar({
        format: label,
        barsize: 30,
        clearOnComplete: true,
        linewrap: true,
        gracefulExit: false,
      });
      this.bar.start(Math.max(1, total), 0);
    }
    this.bar.setTotal(Math.max(1, total));
    this.bar.update(done);
  }

  hide(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
