// The debugger's marks in the editor: breakpoints, and the line at which the program is held.
import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, lineNumbers } from "@codemirror/view";

const toggle = StateEffect.define<number>();
/** The start of a line, or undefined for none. */
export const holdAt = StateEffect.define<number | undefined>();

const DOT = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(marks, { changes, effects, newDoc }) {
    if (changes.empty && !effects.some((effect) => effect.is(toggle))) return marks;
    const starts = new Set<number>();
    // Each follows its line's text, also when Enter is pressed in front of it.
    for (const at = marks.iter(); at.value; at.next()) starts.add(newDoc.lineAt(changes.mapPos(at.from, 1)).from);
    for (const effect of effects) if (effect.is(toggle) && !starts.delete(effect.value)) starts.add(effect.value);
    return RangeSet.of(
      Array.from(starts, (start) => DOT.range(start)),
      true,
    );
  },
  provide: (field) => gutterLineClass.from(field),
});

const held = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((each) => each.is(holdAt));
    if (effect?.value !== undefined) return Decoration.set(Decoration.line({ class: "held" }).range(effect.value));
    return effect || docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function toggleBreakpoint(view: EditorView, offset = view.state.selection.main.head): boolean {
  view.dispatch({ effects: toggle.of(view.state.doc.lineAt(offset).from) });
  return true;
}

/** Lines count from 1. */
export function breakpointLines(state: EditorState): number[] {
  const lines: number[] = [];
  for (const at = state.field(breakpoints).iter(); at.value; at.next()) lines.push(state.doc.lineAt(at.from).number);
  return lines;
}

export function marks(isBasic: boolean): Extension {
  const numbers = lineNumbers({
    // A listing has numbers of its own.
    formatNumber: (line) => (isBasic ? "" : String(line)),
    domEventHandlers: { mousedown: (view, { from }) => toggleBreakpoint(view, from) },
  });
  return [breakpoints, held, numbers];
}
