/** Some browsers neither open a database nor say that they will not. */
const PATIENCE_MS = 10_000;

/** One store of IndexedDB, whose records have an `id` and a `version`. Everything rejects if it is full or blocked. */
export class Database<Kept extends { readonly id: string; readonly version: number }> {
  readonly #name: string;
  readonly #store: string;

  constructor(name: string, store: string) {
    this.#name = name;
    this.#store = store;
  }

  /** Those of a later version are left alone. */
  async all(version: Kept["version"]): Promise<Kept[]> {
    const stored = await this.#transact<Kept[]>("readonly", (store) => store.getAll());
    return stored.filter((each) => each.version === version);
  }

  /** Settles only once the change is on the disk: localStorage would write it some seconds later. */
  async change(work: (store: IDBObjectStore) => IDBRequest): Promise<void> {
    await this.#transact("readwrite", work);
    const channel = this.#channel();
    channel.postMessage("");
    channel.close();
  }

  /** Calls back after each change, by this page or by another tab. */
  watch(listener: () => void, signal?: AbortSignal): void {
    const channel = this.#channel();
    channel.onmessage = listener;
    signal?.addEventListener("abort", () => channel.close());
  }

  #channel(): BroadcastChannel {
    return new BroadcastChannel(`ichigo.${this.#store}`);
  }

  #transact<Result>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      setTimeout(reject, PATIENCE_MS, new Error("the browser's storage does not answer"));
      const opening = indexedDB.open(this.#name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(this.#store, { keyPath: "id" });
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        try {
          const transaction = opening.result.transaction(this.#store, mode, { durability: "strict" });
          const request = work(transaction.objectStore(this.#store));
          transaction.oncomplete = () => resolve(request.result);
          transaction.onabort = () => reject(transaction.error);
        } catch (error) {
          reject(error);
        }
        opening.result.close();
      };
    });
  }
}
