// What the editor asks of the assistant as one types and points: completion and help.
import { autocompletion, type Completion, insertCompletionText, pickedCompletion } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip } from "@codemirror/view";
import type { Edit, Help, Completion as Offer } from "../../assist/assistant.ts";
import { element } from "../dom.ts";
import { language } from "../words.ts";
import { quick } from "./thread.ts";
import type { Subject } from "./worker.ts";

export function changesOf(edits: readonly Edit[] = []): { from: number; to: number; insert: string }[] {
  return edits.map(({ start, end, text }) => ({ from: start, to: end, insert: text }));
}

export function helpView({ signature = "", about }: Partial<Help>): HTMLElement {
  const pieces = about?.[language].split("`").map((text, at) => (at % 2 ? element("code", {}, text) : text));
  const prose = pieces && element("p", {}, ...pieces);
  return element("div", { class: "word-help" }, element("code", { translate: "no" }, signature), prose);
}

/** Puts a word in place of some text, with the import that it needs. */
function insertWord(view: EditorView, { label, edits }: Offer, from: number, to: number, picked: Completion): void {
  const word = view.state.update(insertCompletionText(view.state, label, from, to));
  // The import comes second, so that it lands before a word at the very top.
  const imports = changesOf(edits).map((change) => ({
    ...change,
    from: word.changes.mapPos(change.from, -1),
    to: undefined,
  }));
  const annotations = pickedCompletion.of(picked);
  view.dispatch(word, { changes: imports, sequential: true, annotations });
}

function optionOf(offer: Offer): Completion {
  return {
    label: offer.label,
    type: offer.kind,
    // The user's own names come before the board's.
    boost: offer.edits ? -1 : 0,
    info: offer.signature ? () => helpView(offer) : undefined,
    apply: (view, picked, from, to) => insertWord(view, offer, from, to, picked),
  };
}

export function assistance(subject: () => Subject, isBasic: boolean): Extension {
  const completion = autocompletion({
    override: [
      async (context) => {
        // In BASIC one letter is a variable, and Enter after it must end the line.
        const typed = isBasic ? /[a-z]{2}$/i : /(?:[a-z_$][\w$]*|[^\d.]\.)$/i;
        if (!context.explicit && !context.matchBefore(typed)) return null;
        const stale = new AbortController();
        context.addEventListener("abort", () => stale.abort(), { onDocChange: true });
        const found = await quick.ask("complete", [subject(), context.pos], stale.signal).catch(() => undefined);
        if (!found || (isBasic && !context.explicit && context.pos - found.start < 2)) return null;
        // An import's offset holds only for the text that was asked about.
        const lasts = found.options.every(({ edits = [] }) => edits.every(({ start }) => start <= found.start));
        return {
          from: found.start,
          options: found.options.map(optionOf),
          validFor: lasts && !isBasic ? /^[\w$]*$/ : undefined,
        };
      },
    ],
    selectOnOpen: !isBasic,
  });
  const hover = hoverTooltip(async (_, offset) => {
    const help = await quick.ask("hover", [subject(), offset]).catch(() => undefined);
    return help ? { pos: help.start, end: help.end, above: true, create: () => ({ dom: helpView(help) }) } : null;
  });
  return [completion, hover];
}
