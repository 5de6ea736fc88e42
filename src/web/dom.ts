type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | boolean | undefined>>;

export function present(children: readonly Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

/** The only way that the page makes elements. Strings become text nodes, so no name or listing is ever markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...present(children));
  return made;
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

let groups = 0;

/** A row of radio buttons, drawn as one switch. */
export function choice<Value extends string>(
  caption: string,
  values: readonly Value[],
  chosen: Value,
  onChoose: (value: Value) => void,
): HTMLElement {
  const name = `choice-${groups++}`;
  const options = values.map((value) => {
    const input = element("input", { type: "radio", name, value, checked: value === chosen });
    input.addEventListener("change", () => onChoose(value));
    return element("label", {}, input, value);
  });
  return element(
    "div",
    { class: "choice", role: "radiogroup", "aria-label": caption },
    element("span", { class: "caption" }, caption),
    element("div", { class: "options" }, ...options),
  );
}

/** Lines for a child to copy onto the board's keyboard. */
export function linesToType(lines: readonly string[]): HTMLElement {
  return element("div", { class: "to-type", translate: "no" }, ...lines.map((line) => element("code", {}, line)));
}

/** Shows a modal dialog, which leaves the page when it closes. */
export function openDialog(title: string, closeLabel: string, ...content: Child[]): HTMLDialogElement {
  const close = button(closeLabel, () => dialog.close(), { class: "quiet" });
  const header = element("header", {}, element("h2", {}, title), close);
  const dialog = element("dialog", { "aria-label": title }, header, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
