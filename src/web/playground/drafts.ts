// The programs that this browser keeps. docs/file-formats.md promises their form.
import { Database } from "../database.ts";
import { Remembered } from "../remembered.ts";
import { bareWork, type Work } from "../work.ts";

/** As it is stored. Any change of shape needs a new `version`, and this one must still be read. */
export interface Draft extends Work {
  readonly version: 1;
  readonly id: string;
  /** Which opening of the draft, in which tab, saved it last. */
  readonly writer: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
}

/** A draft to store, and the stamp of the one that it was made from. */
interface Change {
  readonly draft: Draft;
  readonly base: string;
}

export type SaveState = "saving" | "saved" | "failed";

export interface DraftEvents {
  state(state: SaveState): void;
  /** Another tab has changed the draft, and this one had nothing unsaved. */
  followed(work: Work): void;
  /** Both tabs had changed it, so this one goes on under a new id. */
  parted(): void;
}

export const drafts = new Database<Draft>("ichigo-drafts", "drafts");
/** A closing page can start no transaction, so its last keystrokes wait here for the next page. */
const unsaved = new Remembered("unsaved-draft");
const RETRY_MS = 5000;

/** `randomUUID` is missing under plain HTTP. */
const newId = (): string => (crypto.getRandomValues(new BigUint64Array(1))[0] as bigint).toString(36);
const stampOf = ({ writer, savedAt }: Draft): string => `${writer} ${savedAt}`;

export function isSameWork(a: Work, b: Work): boolean {
  return JSON.stringify(bareWork(a)) === JSON.stringify(bareWork(b));
}

/** Never replaces what its writer has not seen. Gives the id that it was stored under. */
async function store({ draft, base }: Change): Promise<string> {
  let { id } = draft;
  await drafts.change((table) => {
    const reading = table.get(id);
    reading.onsuccess = () => {
      const held: Draft | undefined = reading.result;
      if (held && held.writer !== draft.writer && stampOf(held) !== base) id = newId();
      try {
        table.put({ ...draft, id });
      } catch {
        table.transaction.abort();
      }
    };
    return reading;
  });
  return id;
}

function leftUnsaved(): Change | undefined {
  try {
    const change: Change = JSON.parse(unsaved.value);
    return change.draft.version === 1 ? change : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. */
export async function allDrafts(): Promise<Draft[]> {
  const left = leftUnsaved();
  const isStored = left && (await store(left).catch(() => undefined));
  if (isStored) unsaved.value = "";
  const stored = await drafts.all(1).catch((): Draft[] => []);
  return [...stored, ...(left && !isStored ? [left.draft] : [])].sort((a, b) => b.savedAt - a.savedAt);
}

/** The draft that one tab is editing, saved at every change. */
export class OpenDraft {
  id: string;
  work: Work;
  readonly #writer = newId();
  readonly #events: DraftEvents;
  readonly #open = new AbortController();
  #base: string;
  #saved: Work | undefined;
  #saving: Promise<void> | undefined;
  #hasFailed = false;

  constructor(from: Work | Draft, events: DraftEvents) {
    const isStored = "id" in from;
    this.id = isStored ? from.id : newId();
    this.work = from;
    this.#base = isStored ? stampOf(from) : "";
    this.#saved = isStored && leftUnsaved()?.draft.id !== from.id ? from : undefined;
    this.#events = events;
    const { signal } = this.#open;
    drafts.watch(() => this.#follow(), signal);
    const leave = (): void => {
      if (this.#saved !== this.work) unsaved.value = JSON.stringify(this.#change());
    };
    addEventListener("pagehide", leave, { signal });
    addEventListener("beforeunload", (event) => this.#hasFailed && event.preventDefault(), { signal });
    const retry = setInterval(() => this.#hasFailed && this.save(), RETRY_MS);
    signal.addEventListener("abort", () => clearInterval(retry));
  }

  /** True once all is on the disk. */
  async save(work = this.work): Promise<boolean> {
    this.work = work;
    this.#saving ??= this.#saveAll().finally(() => {
      this.#saving = undefined;
    });
    await this.#saving;
    return !this.#hasFailed;
  }

  close(): void {
    this.#open.abort();
  }

  #change(): Change {
    const own = { version: 1, id: this.id, writer: this.#writer, savedAt: Date.now() } as const;
    return { draft: { ...own, ...bareWork(this.work) }, base: this.#base };
  }

  async #saveAll(): Promise<void> {
    // Lets `save` note that this is under way before it can end.
    await undefined;
    while (this.#saved !== this.work) {
      const [work, change] = [this.work, this.#change()];
      if (!this.#hasFailed) this.#events.state("saving");
      const id = await store(change).catch(() => undefined);
      this.#hasFailed = id === undefined;
      if (id === undefined) return this.#events.state("failed");
      if (leftUnsaved()?.draft.id === this.id) unsaved.value = "";
      [this.id, this.#saved, this.#base] = [id, work, stampOf(change.draft)];
      if (id !== change.draft.id) this.#events.parted();
    }
    this.#events.state("saved");
  }

  async #follow(): Promise<void> {
    const { work } = this;
    if (this.#saved !== work) return;
    const stored = await drafts.all(1).catch(() => undefined);
    const held = stored?.find(({ id }) => id === this.id);
    if (!stored || this.work !== work || this.#open.signal.aborted) return;
    // Deleted in another tab, it comes back with the next change.
    if (!held || stampOf(held) === this.#base) return;
    [this.work, this.#saved, this.#base] = [held, held, stampOf(held)];
    this.#events.followed(held);
  }
}
