import { packagePath } from "../host/files.ts";
import { BUNDLED_GAMES, type BundledGame } from "../source/bundled.ts";
import { realFolder } from "./folder.ts";
import type { Inbox } from "./inbox.ts";
import { Library, type LibraryEvents } from "./library.ts";

/** All that a route may ask about. */
export interface Site {
  readonly library: Library;
  /** Empty when a folder is served instead. */
  readonly games: readonly BundledGame[];
  readonly inbox?: Inbox;
  readonly port: number;
  /** Whether the playground may have the programs' TypeScript. */
  readonly showsSources: boolean;
  hosts(): string[];
}

export function servedRoot(folder: string | undefined): string {
  return realFolder(folder ?? packagePath("listings"));
}

/** Without a folder, the bundled games. */
export function openSite(
  folder: string | undefined,
  events: LibraryEvents,
  rest: Omit<Site, "library" | "games">,
): Site {
  const games = folder === undefined ? BUNDLED_GAMES : undefined;
  const only = games?.map(({ name }) => `${name}.ts`);
  const library = new Library({ root: servedRoot(folder), inbox: rest.inbox?.realPath, only }, events);
  return { ...rest, library, games: games ?? [] };
}
