import type { Report } from "../../assist/assistant.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import { Board } from "../../emulator/board.ts";
import { button, type Child, element, show } from "../dom.ts";
import { findingsList } from "../findings.ts";
import { LiveBoard } from "../live-board.ts";
import type { Editor } from "./editor.ts";
import { Trial } from "./trial.ts";
import { Wiring } from "./wiring.ts";
import { words } from "./words.ts";

type State = "idle" | "building" | "running" | "held" | "ended" | "failed";

interface RunnerEvents {
  built(): Promise<Report>;
  wired(devices: string[]): void;
}

/** The playground's board, and the buttons that run a program on it. */
export class Runner {
  readonly element: HTMLElement;
  readonly wiring: Wiring;
  readonly #editor: Editor;
  readonly #events: RunnerEvents;
  readonly #live = new LiveBoard(new Board(), () => this.#onFrame());
  readonly #stop = button(words.halt, () => this.#halt(), { class: "halt" });
  readonly #status = element("div", { class: "run-state", role: "status" });
  #trial: Trial | undefined;
  #state: State = "idle";
  /** Counts presses of Run and Stop, so that a build which ends after another is dropped. */
  #turn = 0;
  #isOutdated = false;

  constructor(editor: Editor, events: RunnerEvents) {
    this.#editor = editor;
    this.#events = events;
    this.wiring = new Wiring(events.wired);
    const { tube, keys, controls } = this.#live;
    keys.listen(tube, () => true, new AbortController().signal);
    keys.field.addEventListener("blur", () => keys.releaseAll());
    this.element = element(
      "section",
      { class: "pane bench", "aria-label": words.emulator },
      element(
        "div",
        { class: "actions" },
        button(words.runNow, () => this.run(), { class: "primary play", title: "Ctrl+Enter" }),
        this.#stop,
      ),
      tube,
      this.#status,
      keys.keypad,
      element("div", { class: "controls actions" }, ...controls),
      this.wiring.outputs,
      this.wiring.element,
    );
  }

  /** For another program: a board at its prompt, with empty slots. */
  reset(): void {
    this.#halt();
    const board = new Board({ firmware: requireFirmware(this.#editor.subject.target), onSerial: () => {} });
    this.wiring.connect(board);
    this.#live.swap(board);
  }

  async run(): Promise<void> {
    this.#halt();
    const turn = this.#turn;
    this.#enter("building", words.building);
    const report = await this.#events.built();
    if (turn !== this.#turn) return;
    if (!report.program) return this.#refuse(report);
    this.#isOutdated = false;
    const trial = new Trial(this.#editor.subject, report.program, report.compilation);
    this.wiring.connect(trial.board);
    trial.begin(this.#live.board);
    this.#trial = trial;
    this.#live.start(trial.board, (seconds) => this.#trial === trial && trial.runUntil(seconds));
    this.#live.keys.field.focus();
  }

  /** The text is no longer the one that runs. */
  outdate(): void {
    this.#isOutdated = true;
    if (this.#state === "building") return;
    this.#enter(this.#trial ? this.#state : "idle", this.#trial ? words.outdated : words.pressRun);
  }

  updateBreakpoints(): void {}

  #refuse({ findings }: Report): void {
    this.#enter("failed", words.fixFirst);
    const place = findings.find(({ severity }) => severity === "error")?.place;
    if (place) this.#editor.reveal(place);
    this.#editor.view.focus();
  }

  #halt(): void {
    this.#turn++;
    this.#trial = undefined;
    this.#editor.hold(undefined);
    this.#enter("idle", words.pressRun);
  }

  #enter(state: State, ...status: Child[]): void {
    this.#status.dataset.state = this.#state = state;
    this.#stop.ariaDisabled = String(!["building", "running", "held"].includes(state));
    show(this.#status, ...status);
  }

  #onFrame(): void {
    this.wiring.show(this.#live.board);
    const trial = this.#trial;
    if (!trial || trial.state === this.#state) return;
    if (!this.#isOutdated) this.#editor.hold(trial.error?.place);
    this.#enter(trial.state, ...this.#explain(trial));
  }

  #explain({ state, error }: Trial): Child[] {
    if (this.#isOutdated) return [words.outdated];
    if (!error) return [state === "ended" ? words.ended : words.running];
    const fault = error.fault && findingsList([{ severity: "error", message: error.fault }]);
    return [error.place ? words.failedAt(error.text, this.#describe(error.place)) : error.text, fault];
  }

  #describe(place: Place): string {
    const number = this.#trial?.basicLineAt(place);
    return number === undefined ? words.sourceLine(place.line) : words.line(number);
  }
}
