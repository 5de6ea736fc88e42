import type { Report } from "../../assist/assistant.ts";
import type { Debugger, Step } from "../../debugger/debugger.ts";
import { Opaque, show as spell } from "../../debugger/show.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import { Board } from "../../emulator/board.ts";
import { button, type Child, element, show } from "../dom.ts";
import { failureView, findingsList } from "../findings.ts";
import { LiveBoard } from "../live-board.ts";
import type { Editor } from "./editor.ts";
import { slow } from "./thread.ts";
import { type Standing, Trial } from "./trial.ts";
import { Wiring } from "./wiring.ts";
import { words } from "./words.ts";

type State = "idle" | "building" | "resumed" | Standing["state"];

interface RunnerEvents {
  built(): Promise<Report>;
  wired(devices: string[]): void;
}

/** Characters of a value that fit beside its name. */
const VALUE_WIDTH = 24;

/** The calls that led here, then the variables, the nearest first. */
function variablesView(debug: Debugger): Child[] {
  const calls = debug.stack().map(({ name, place }) => name || place.line);
  const all = debug.variables().filter(({ value }) => !(value instanceof Opaque));
  const rows = (["local", "module", "constant"] as const)
    .flatMap((kind) => all.filter((each) => each.kind === kind))
    .flatMap(({ name, value }) => [element("dt", {}, name), element("dd", {}, spell(value, VALUE_WIDTH))]);
  return [
    element("h3", {}, words.variables),
    calls.length > 1 && element("p", { class: "hint" }, calls.reverse().join(" › ")),
    rows.length > 0 ? element("dl", { translate: "no" }, ...rows) : element("p", { class: "hint" }, words.noVariables),
  ];
}

/** The playground's board, and the buttons that run and debug a program on it. */
export class Runner {
  readonly element: HTMLElement;
  readonly wiring: Wiring;
  readonly #editor: Editor;
  readonly #events: RunnerEvents;
  readonly #live = new LiveBoard(new Board(), () => this.#onFrame());
  readonly #stop = button(words.halt, () => this.#halt(), { class: "halt" });
  readonly #goOn = button(words.goOn, () => this.#resume());
  readonly #steps = (["over", "in", "out"] as const).map((how) =>
    button(words[`step-${how}`], () => this.#resume(how)),
  );
  readonly #debugging = element("div", { class: "actions steps" }, ...this.#steps, this.#goOn);
  readonly #status = element("div", { class: "run-state", role: "status" });
  readonly variables = element("section", { class: "variables", "aria-label": words.variables, tabindex: "0" });
  #trial: Trial | undefined;
  #state: State = "idle";
  /** Aborted by the next press of Run or Stop. */
  #turn = new AbortController();
  #isOutdated = false;

  constructor(editor: Editor, events: RunnerEvents) {
    this.#editor = editor;
    this.#events = events;
    this.wiring = new Wiring(events.wired);
    const { tube, keys, controls } = this.#live;
    keys.listen(tube, () => true, new AbortController().signal);
    keys.field.addEventListener("blur", () => keys.releaseAll());
    const run = button(words.runNow, () => this.run(), { class: "primary play", title: "Ctrl+Enter" });
    const stepThrough = button(words.debug, () => this.run("in"));
    this.element = element(
      "section",
      { class: "pane bench", "aria-label": words.emulator },
      element("div", { class: "actions transport" }, run, this.#stop, stepThrough, this.#debugging),
      tube,
      this.#status,
      element(
        "div",
        { class: "scroll stack" },
        keys.keypad,
        element("div", { class: "controls actions" }, ...controls),
        this.wiring.outputs,
        this.wiring.element,
      ),
    );
  }

  /** For another program: a board at its prompt, with empty slots. */
  reset(): void {
    this.#halt();
    const board = new Board({ firmware: requireFirmware(this.#editor.subject.target), onSerial: () => {} });
    this.wiring.connect(board);
    this.#live.swap(board);
  }

  /** With a first step or a breakpoint, under the debugger. Otherwise it is the very build that a board gets. */
  async run(step?: Step): Promise<void> {
    this.#halt();
    const { signal } = this.#turn;
    this.#enter("building", words.building);
    const { program, parts, compilation, findings } = await this.#events.built();
    if (signal.aborted) return;
    this.#isOutdated = false;
    const subject = this.#editor.program;
    if (!program) {
      const place = findings.find(({ severity }) => severity === "error")?.place;
      if (place) this.#editor.reveal(place);
      this.#editor.view.focus();
      return this.#enter("failed", words.fixFirst);
    }
    try {
      const debugs = step !== undefined || this.#editor.breakpoints.length > 0;
      const build = debugs && compilation ? await slow.ask("debug", [subject, compilation], signal) : undefined;
      if (signal.aborted) return;
      if (this.#isOutdated) return this.run(step);
      this.#start(new Trial(subject, { program, parts, compilation, debug: debugs ? { build } : undefined }), step);
    } catch (error) {
      if (!signal.aborted) this.#enter("failed", failureView(error));
    }
  }

  /** The text is no longer the one that runs. The debugger's lines would be the wrong ones, so that stops. */
  outdate(): void {
    this.#isOutdated = true;
    if (this.#state === "building" || this.#state === "idle") return;
    if (!this.#trial || this.#trial.debugger) this.#halt();
    else this.#enter(this.#state === "failed" ? "ended" : this.#state, words.outdated);
  }

  updateBreakpoints(): void {
    if (this.#trial?.debugger) this.#trial.setBreakpoints(this.#editor.breakpoints);
  }

  #start(trial: Trial, step: Step | undefined): void {
    const { board } = trial;
    this.wiring.connect(board);
    trial.begin(this.#live.board);
    this.#trial = trial;
    this.updateBreakpoints();
    this.#live.start(board, (seconds) => this.#trial === trial && Boolean(board.runUntil(seconds)) && !board.isHeld);
    trial.debugger?.resume(step);
    this.#state = "resumed";
    this.#live.keys.field.focus();
  }

  #resume(step?: Step): void {
    const debug = this.#trial?.debugger;
    if (this.#state === "running" && !step) debug?.pause();
    if (this.#state !== "held") return;
    debug?.resume(step);
    // The next frame then shows a new stop, even if it finds the board held again.
    this.#state = "resumed";
    if (!step) this.#live.keys.field.focus();
  }

  #halt(): void {
    this.#turn.abort();
    this.#turn = new AbortController();
    this.#trial = undefined;
    this.#editor.hold(undefined);
    this.#enter("idle", words.pressRun);
  }

  #enter(state: State, ...status: Child[]): void {
    const debug = this.#trial?.debugger;
    this.#status.dataset.state = this.#state = state;
    show(this.#status, ...status);
    this.#stop.ariaDisabled = String(!["building", "running", "held"].includes(state));
    this.#debugging.hidden = this.variables.hidden = !debug;
    for (const step of this.#steps) step.ariaDisabled = String(state !== "held");
    this.#goOn.ariaDisabled = String(state !== "held" && state !== "running");
    show(this.#goOn, state === "running" ? words.pause : words.goOn);
    this.variables.ariaBusy = String(state === "running");
    if (debug && (state !== "running" || !this.variables.hasChildNodes()))
      show(this.variables, ...variablesView(debug));
    if (!debug) show(this.variables);
    if (state === "held" && document.activeElement === this.#live.keys.field) this.#steps[0]?.focus();
  }

  #onFrame(): void {
    const { board, keys } = this.#live;
    this.wiring.show(board);
    const isStepping = this.#state === "running" && this.#steps.some((step) => step === document.activeElement);
    if (isStepping && board.state === "input") keys.field.focus();
    const standing = this.#state === "held" ? undefined : this.#trial?.standing;
    if (!standing || standing.state === this.#state) return;
    const { state, place, basicLine, error, message } = standing;
    if (this.#isOutdated) {
      this.#enter(state === "failed" ? "ended" : state, words.outdated);
      return;
    }
    const where = basicLine === undefined ? place && words.sourceLine(place.line) : words.line(basicLine);
    const text = {
      running: words.running,
      ended: words.ended,
      held: words.heldAt(where),
      failed: words.failedAt(error ?? "", where),
    };
    this.#editor.hold(place);
    this.#enter(state, text[state], message && findingsList([{ severity: error ? "error" : "warning", message }]));
  }
}
