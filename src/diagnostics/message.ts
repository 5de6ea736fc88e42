export type Language = "en" | "ja";

/** Words for a person, in every language we speak. */
export type Text = Readonly<Record<Language, string>>;

/** A page of the catalogue whose words are no diagnostics, and so need no id. */
export type Phrases = Readonly<Record<string, Text | ((...values: never[]) => Text)>>;

/** What went wrong and what to do next. The id is fixed: scripts and the docs refer to it. */
export interface Message {
  readonly id: string;
  readonly text: Text;
  readonly advice?: Text;
}

type Wording = Readonly<Record<Language, readonly [text: string, advice?: string]>>;
type Entries = Record<string, (...values: never[]) => Wording>;
export type Catalogue<E extends Entries> = { readonly [Id in keyof E]: (...values: Parameters<E[Id]>) => Message };

/** Makes a page of the catalogue. Each key becomes its message's id. */
export function defineMessages<E extends Entries>(entries: E): Catalogue<E> {
  const makers = Object.entries(entries).map(([id, word]) => {
    const make = (...values: never[]): Message => {
      const { en, ja } = word(...values);
      const text = { en: en[0], ja: ja[0] };
      return en[1] === undefined ? { id, text } : { id, text, advice: { en: en[1], ja: ja[1] ?? en[1] } };
    };
    return [id, make];
  });
  return Object.fromEntries(makers);
}
