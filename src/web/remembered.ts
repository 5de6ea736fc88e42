/** A small setting that outlives the tab and is shared with the others. If storage refuses it, it lasts for this page. */
export class Remembered {
  readonly #key: string;
  #unstored: string | undefined;

  constructor(name: string) {
    this.#key = `ichigo.${name}`;
  }

  get value(): string {
    try {
      return this.#unstored ?? localStorage.getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  set value(value: string) {
    try {
      localStorage.setItem(this.#key, value);
      this.#unstored = undefined;
    } catch {
      this.#unstored = value;
    }
  }
}
