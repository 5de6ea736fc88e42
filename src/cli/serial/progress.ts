import { SingleBar } from "cli-progress";
import type { Text } from "../../diagnostics/message.ts";
import type { Progress } from "../../serial/session.ts";
import { say } from "../console.ts";

const PHASES: Record<Progress["phase"], Text> = {
  connecting: { en: "Connecting", ja: "接続中" },
  reading: { en: "Reading the board", ja: "本体から読み込み中" },
  sending: { en: "Sending", ja: "送信中" },
  verifying: { en: "Verifying", ja: "照合中" },
  saving: { en: "Saving", ja: "保存中" },
};

/** One line on a terminal, which gives way to any message. */
export class ProgressLine {
  private bar: SingleBar | undefined;
  private phase: Progress["phase"] | undefined;

  constructor(private readonly wanted: boolean) {}

  show({ phase, done, total }: Progress): void {
    if (!this.wanted || !process.stderr.isTTY) return;
    if (phase !== this.phase) this.hide();
    this.phase = phase;
    if (!this.bar) {
      const format = `${say(PHASES[phase])}${total > 0 ? " [{bar}] {percentage}%" : "..."}`;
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
