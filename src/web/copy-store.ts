// The copies of boards' programs that the browser keeps. None is ever dropped unasked.
import type { Program } from "../basic/program.ts";
import type { Firmware } from "../firmware/firmware.ts";

/** As it is stored. Any change of shape needs a new `version`, and this one must still be read. */
export interface Copy {
  readonly version: 1;
  /** Made from the program, so that each is kept once. */
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly takenAt: number;
  readonly release: string;
  readonly program: Program;
}

const DATABASE = "ichigo";
const STORE = "copies";
/** Some browsers neither open a database nor say that they will not. */
const PATIENCE_MS = 10_000;

/** Tells the page, and its other tabs, that the copies have changed. */
const NEWS = "ichigo.copies";

export function copyOf(program: Program, { release }: Firmware): Copy {
  return { version: 1, id: JSON.stringify(program), takenAt: Date.now(), release, program };
}

/** Settles only once a change is on the disk: localStorage would write it some seconds later. */
function transact<Result>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS, new Error("the browser's storage does not answer"));
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(STORE, mode, { durability: "strict" });
        const request = work(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

async function change(work: (store: IDBObjectStore) => IDBRequest): Promise<void> {
  await transact("readwrite", work);
  const channel = new BroadcastChannel(NEWS);
  channel.postMessage("");
  channel.close();
}

/** Rejects if the storage is full or blocked. */
export function storeCopy(copy: Copy): Promise<void> {
  return change((store) => store.put(copy));
}

export function deleteCopy({ id }: Copy): Promise<void> {
  return change((store) => store.delete(id));
}

/** Gives the copies, newest first, now and after each change. Those of a later version are left alone. */
export function watchCopies(show: (copies: readonly Copy[]) => void): void {
  const read = async (): Promise<void> => {
    const stored = await transact<Copy[]>("readonly", (store) => store.getAll()).catch(() => []);
    show(stored.filter(({ version }) => version === 1).sort((a, b) => b.takenAt - a.takenAt));
  };
  new BroadcastChannel(NEWS).onmessage = read;
  void read();
}
