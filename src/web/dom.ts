export type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | boolean | undefined>>;

function present(children: readonly Child[]): (Node | string)[] {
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

/** Sets what an element holds. If that is unchanged it is left alone, or a selection in it would be lost at every poll. */
export function show(parent: HTMLElement, ...children: Child[]): void {
  const wanted = parent.cloneNode() as HTMLElement;
  wanted.append(...present(children));
  if (!wanted.isEqualNode(parent)) parent.replaceChildren(...wanted.childNodes);
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** Lines for a child to copy onto the board's keyboard. */
export function linesToType(lines: readonly string[]): HTMLElement {
  return element("div", { class: "to-type", translate: "no" }, ...lines.map((line) => element("code", {}, line)));
}

/** Where a dialog tells how its work went. */
export function statusLine(): HTMLElement {
  return element("div", { class: "status", role: "status" });
}

export function download(name: string, content: BlobPart | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}
