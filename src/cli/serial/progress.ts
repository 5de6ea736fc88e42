import { SingleBar } from "cli-progress";
import { flashPhases } from "../../diagnostics/catalogue/board-reports.ts";
import type { Progress } from "../../serial/session.ts";
import { say } from "../console.ts";

type Phase = keyof typeof flashPhases;

/** One line on a terminal, which gives way to any message. */
export class ProgressLine {
  private bar: SingleBar | undefined;
  private phase: Phase | undefined;

  constructor(private readonly wanted: boolean) {}

  show({ phase, done, total }: Omit<Progress, "phase"> & { readonly phase: Phase }): void {
    if (!this.wanted || !process.stderr.isTTY) return;
    if (phase !== this.phase) this.hide();
    this.phase = phase;
    if (!this.bar) {
      const format = `${say(flashPhases[phase])}${total > 0 ? " [{bar}] {percentage}%" : "..."}`;
      // `linewrap` leaves the terminal's wrapping alone, which a second Ctrl-C would not restore.
      this.bar = new SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true, gracefulExit: false });
      this.bar.start(Math.max(1, total), 0);
    }
    this.bar.update(done);
  }

  hide(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
