import type { Place } from "../diagnostics/diagnostic.ts";

export interface Question {
  readonly usual: boolean;
  /** About how many bytes may hang on it. The search tries the highest first. */
  readonly stake: number;
}

const USUAL_STAKE = 20;

/** The answers to doubtful questions for one build. The search builds again with other answers. */
export class Choices {
  /** In the order first asked. */
  readonly asked = new Map<string, Question>();
  readonly #forbidden = new Set<string>();
  readonly answers: ReadonlyMap<string, boolean>;

  constructor(answers: ReadonlyMap<string, boolean> = new Map()) {
    this.answers = answers;
  }

  /** Either answer must give a right program. A name means the same question in every build of one source. */
  decide(name: string, usual: boolean, stake = USUAL_STAKE): boolean {
    if (this.#forbidden.has(name)) return false;
    if (!this.asked.has(name)) this.asked.set(name, { usual, stake });
    return this.answers.get(name) ?? usual;
  }

  /** For a yes that has turned out to be unsafe. */
  forbid(name: string): void {
    this.#forbidden.add(name);
    this.asked.delete(name);
  }

  /** Whether to make a rewrite that is estimated to save `gain` bytes. It is a question if the estimate is close. */
  weigh(name: string, gain: number, doubt: number): boolean {
    return Math.abs(gain) > doubt ? gain > 0 : this.decide(name, gain >= 0, doubt - Math.abs(gain));
  }
}

/** Names a question about one place in the source. */
export function question(what: string, { place }: { readonly place: Place }): string {
  return `${what} at ${place.file}:${place.line}:${place.column}`;
}
