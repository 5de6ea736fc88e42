import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { startServer } from "../../src/server/server.ts";
import { addOnRequest, exchange } from "./add-on.ts";

/** A temporary folder with these files in it. */
export function scratchFolder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "ichigo-serve-"));
  const path = (name) => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { root, path, write, remove: () => rmSync(root, { recursive: true, force: true }) };
}

/** A server on loopback that keeps what it would have told the teacher. */
export async function serve(options = {}) {
  const told = { built: [], skipped: [], problems: [], received: [], refused: [] };
  const events = {
    built: ({ name }) => told.built.push(name),
    skipped: (file) => told.skipped.push(file),
    problem: (diagnostics) => told.problems.push(...diagnostics.map(({ message }) => message)),
    received: (path) => told.received.push(path),
    postRefused: ({ id }, label, from) => told.refused.push(`${id} ${label} ${from}`),
  };
  const server = await startServer({ language: "en", ...options, events, host: "127.0.0.1", port: 0 });
  return {
    ...server,
    told,
    url: `http://127.0.0.1:${server.port}`,
    endpoint: { host: "127.0.0.1", port: server.port },
    get: (path) => exchange(server.port, addOnRequest(path)),
    post: (path, body) => exchange(server.port, addOnRequest(path, { body })),
  };
}

export type Served = Awaited<ReturnType<typeof serve>>;

/** Only comments, each shorter than a row, and nothing that the editor would act on. */
export const HARMLESS = /^('[ -~\x80-\xff]{0,30}\n)+$/;

/** A comment reply as one line of prose. */
export function prose(body) {
  return body.replace(/^'/gm, "").replace(/\s+/g, " ").trim();
}
