import { serveWords } from "../../diagnostics/catalogue/board-reports.ts";
import { printable } from "../../diagnostics/render.ts";
import { type ServerEvents, startServer } from "../../server/server.ts";
import { language, printDiagnostics, printNotice, printResult, say } from "../console.ts";
import { banner, describeState } from "./banner.ts";

export interface ServeFlags {
  readonly host: string;
  readonly port: number;
  readonly inbox?: string;
  readonly sources?: boolean;
  readonly verbose?: boolean;
}

/** The banner waits this long for the first builds. Requests are answered meanwhile. */
const FIRST_BUILDS_MS = 8000;

function log(text: string): void {
  printNotice(`${new Date().toTimeString().slice(0, 8)} ${printable(text)}`);
}

/** Starts the server and tells what happens on it, until the process is stopped. */
export async function serve(folder: string | undefined, flags: ServeFlags): Promise<void> {
  const { host, port, inbox, sources, verbose } = flags;
  let announced = false;
  const events: ServerEvents = {
    built: (program) => announced && log(`/${program.name}: ${describeState(program)}`),
    skipped: (file) => log(say(serveWords.noProgram(file))),
    problem: printDiagnostics,
    received: (path, bytes, from) => log(say(serveWords.received(path, bytes, from))),
    postRefused: ({ id, text, advice }, label, from) =>
      log(`${say(serveWords.postFrom(label, from))}: ${say(text)} ${advice ? `${say(advice)} ` : ""}[${id}]`),
    request: verbose ? (from, method, url) => log(`${from} ${method} ${url}`) : undefined,
  };
  const server = await startServer({ folder, inbox, sources, host, port, language, events });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close().then(() => process.exit()));
  printResult(banner(server, await server.programs(FIRST_BUILDS_MS), inbox));
  announced = true;
}
