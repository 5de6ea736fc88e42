import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic as Mark, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightSpecialChars, keymap } from "@codemirror/view";
import type { Edit, Finding } from "../../assist/assistant.ts";
import type { SourceLine } from "../../debugger/subject.ts";
import { EDITOR_PHRASES } from "../../diagnostics/catalogue/playground.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import { element } from "../dom.ts";
import { findingsList } from "../findings.ts";
import { Radios } from "../radios.ts";
import { language } from "../words.ts";
import { isBasic, LARGEST_WORK, type Work, type WorkFile } from "../work.ts";
import { assistance, changesOf } from "./assistance.ts";
import { languageOf } from "./languages.ts";
import { breakpointLines, holdAt, marks, toggleBreakpoint } from "./marks.ts";
import { words } from "./words.ts";
import type { Subject } from "./worker.ts";

interface EditorEvents {
  target(): string;
  changed(): void;
  /** The cursor or the breakpoints may have. */
  moved(): void;
  tooLarge(): void;
}

/** Tab takes a completion, and otherwise leaves the editor, as it leaves any control. */
const KEYS = [
  {
    key: "Tab",
    run: (view: EditorView) =>
      acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)),
  },
  { key: "F8", run: nextDiagnostic },
  ...["F9", "Mod-b"].map((key) => ({ key, run: (view: EditorView) => toggleBreakpoint(view) })),
  ...closeBracketsKeymap,
  ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
  ...historyKeymap,
  ...searchKeymap,
];

/** The files of a program, one at a time. */
export class Editor {
  readonly view = new EditorView();
  readonly #tabs = new Radios("file", words.files, (name) => this.#turnTo(name));
  readonly element = element("div", { class: "editor", translate: "no" }, this.#tabs.element, this.view.dom);
  #files: { readonly name: string; state: EditorState }[] = [];
  #shown = 0;

  constructor(private readonly events: EditorEvents) {}

  open(work: Work): void {
    this.#files = [];
    for (const file of work.files) this.add(file, isBasic(work));
    this.#turnTo(work.files[0].name);
  }

  add({ name, text }: WorkFile, isListing = false): void {
    this.#files.push({ name, state: EditorState.create({ doc: text, extensions: this.#extensions(isListing) }) });
    this.#turnTo(name);
  }

  get program(): Subject {
    const files = this.#files.map(({ name, state }) => ({ name, text: state.doc.toString() }));
    return { files: files as unknown as Work["files"], target: this.events.target() };
  }

  /** For questions about the file that is shown. */
  get subject(): Subject {
    return { ...this.program, file: this.#shown };
  }

  get cursor(): SourceLine {
    const { doc, selection } = this.view.state;
    return { file: this.#files[this.#shown]?.name ?? "", line: doc.lineAt(selection.main.head).number };
  }

  get breakpoints(): SourceLine[] {
    return this.#files.flatMap(({ name, state }) => breakpointLines(state).map((line) => ({ file: name, line })));
  }

  /** The findings must be of the text as it stands. */
  mark(findings: readonly Finding[]): void {
    for (const [index, file] of this.#files.entries()) {
      const found = findings.flatMap(({ severity, message, place, span, fix }): Mark[] => {
        if (place?.file !== file.name) return [];
        const range = span && index === 0 ? { from: span.start, to: span.end } : rangeOf(place, file.state);
        const { doc } = file.state;
        // Its offsets hold only until the next keystroke.
        const actions = fix && [
          { name: fix.title[language], apply: () => this.view.state.doc === doc && this.edit(fix.edits) },
        ];
        const renderMessage = (): HTMLElement => findingsList([{ severity, message }]);
        return [
          {
            ...range,
            severity: severity === "note" ? "info" : severity,
            message: message.text[language],
            renderMessage,
            actions,
          },
        ];
      });
      if (index === this.#shown) this.view.dispatch(setDiagnostics(file.state, found));
      else file.state = file.state.update(setDiagnostics(file.state, found)).state;
    }
  }

  /** Keeps the cursor in sight while something takes room from the editor. */
  whileShrinking(change: () => void): void {
    const { view } = this;
    const { head } = view.state.selection.main;
    const [cursor, frame] = [view.coordsAtPos(head), view.scrollDOM.getBoundingClientRect()];
    change();
    if (view.hasFocus && cursor && cursor.top >= frame.top && cursor.top < frame.bottom)
      view.dispatch({ effects: EditorView.scrollIntoView(head) });
  }

  /** Changes the program's own file. */
  edit(edits: readonly Edit[]): void {
    this.#turnTo(this.#files[0]?.name);
    this.view.dispatch({ changes: changesOf(edits), scrollIntoView: true });
    this.view.focus();
  }

  reveal(place: Place): void {
    if (!this.#turnTo(place.file)) return;
    const { from } = rangeOf(place, this.view.state);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { yMargin: 60 }) });
  }

  /** Shows where the program is held, or that it is not. */
  hold(place: Place | undefined): void {
    this.view.dispatch({ effects: holdAt.of(undefined) });
    if (!place) return;
    this.reveal(place);
    const { doc, selection } = this.view.state;
    this.view.dispatch({ effects: holdAt.of(doc.lineAt(selection.main.head).from) });
  }

  #turnTo(name = ""): boolean {
    const file = this.#files.find((each) => each.name === name);
    if (!file || file.state === this.view.state) return file !== undefined;
    this.#shown = this.#files.indexOf(file);
    this.#tabs.offer(
      this.#files.map((each) => each.name),
      name,
    );
    this.view.setState(file.state);
    return true;
  }

  #extensions(isListing: boolean): Extension {
    const withinLimit = EditorState.changeFilter.of(({ newDoc, startState }) => {
      const total = this.#files.reduce(
        (sum, { state }) => sum + state.doc.length,
        newDoc.length - startState.doc.length,
      );
      if (total > LARGEST_WORK) this.events.tooLarge();
      return total <= LARGEST_WORK;
    });
    const listener = EditorView.updateListener.of(({ state, docChanged, transactions }) => {
      const file = this.#files[this.#shown];
      if (file) file.state = state;
      if (docChanged) this.events.changed();
      if (transactions.length > 0) this.events.moved();
    });
    return [
      Prec.highest(listener),
      withinLimit,
      languageOf(isListing),
      assistance(() => this.subject, isListing),
      marks(isListing),
      [history(), drawSelection(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping],
      [indentOnInput(), bracketMatching(), closeBrackets(), search({ top: true }), keymap.of(KEYS)],
      EditorView.contentAttributes.of({ "aria-label": words.editor }),
      EditorState.phrases.of(language === "ja" ? EDITOR_PHRASES : {}),
    ];
  }
}

function rangeOf({ line, column, length }: Place, { doc }: EditorState): { from: number; to: number } {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return { from: Math.min(from + column - 1, to), to: Math.min(from + column - 1 + length, to) };
}
