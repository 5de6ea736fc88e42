import { serveWords } from "../../diagnostics/catalogue/board-reports.ts";
import { displayWidth, printable } from "../../diagnostics/render.ts";
import type { RunningServer } from "../../server/server.ts";
import { ADD_ONS, type AddOn, fetchLines, isLoopback, OLDEST_FOR_ADD_ONS, postLines } from "../../web/add-ons.ts";
import { describeRange } from "../../web/firmware-range.ts";
import type { Summary } from "../../web/protocol.ts";
import { language, painterFor, say } from "../console.ts";

type Listener = Omit<RunningServer, "programs" | "close">;

const paint = painterFor(process.stdout);

export function describeState(summary: Summary): string {
  const { state } = summary;
  return say(state === "ready" ? serveWords.ready(describeRange(summary, language)) : serveWords[state]);
}

export function programTable(programs: readonly Summary[]): string[] {
  if (programs.length === 0) {
    return [say(serveWords.noPrograms)];
  }
  const files = programs.map((program) => printable(program.files.join(", ")));
  const nameWidth = Math.max(...programs.map(({ name }) => name.length));
  const fileWidth = Math.max(...files.map(displayWidth));
  const rows = programs.map((program, index) => {
    const file = files[index] ?? "";
    const padded = file + " ".repeat(fileWidth - displayWidth(file));
    return `  /${program.name.padEnd(nameWidth)}  ${paint("faint", padded)}  ${describeState(program)}`;
  });
  return [say(serveWords.programs), ...rows];
}

/** On port 80 the two add-ons fetch with the same lines. */
function forEachAddOn(linesFor: (addOn: AddOn) => string[]): string[] {
  const alike = new Set(ADD_ONS.map((addOn) => linesFor(addOn).join())).size === 1;
  return (alike ? ADD_ONS.slice(0, 1) : ADD_ONS).flatMap((addOn) => {
    const label = alike ? ADD_ONS.join(", ") : addOn.padEnd(ADD_ONS[0].length);
    const lead = (index: number): string => (index === 0 ? label : " ".repeat(label.length));
    return linesFor(addOn).map((line, index) => `  ${lead(index)}  ${paint("strong", line)}`);
  });
}

function reach({ hosts, port, onEveryInterface }: Listener): string[] {
  const listening = onEveryInterface
    ? say(serveWords.listeningEverywhere(port))
    : say(serveWords.listeningOn(hosts[0] ?? "", port));
  const alone = say(serveWords.unreachable);
  return hosts.every(isLoopback) ? [listening, paint("warning", alone)] : [listening];
}

/** What `serve` prints at the start: the programs, and for each address what to open and what to type. */
export function banner(listener: Listener, programs: readonly Summary[], inbox: string | undefined): string {
  const { hosts, port } = listener;
  const example = programs.find(({ state }) => state === "ready" || state === "building")?.name ?? "";
  const fetching = hosts.map((host) => [
    `${say(serveWords.inBrowser)} http://${host}:${port}/`,
    say(serveWords.onBoard),
    ...forEachAddOn((addOn) => fetchLines(addOn, { host, port }, example)),
  ]);
  const posting = (folder: string): string[] => [
    say(serveWords.handIn(folder)),
    ...forEachAddOn((addOn) => postLines(addOn, { host: hosts[0] ?? "", port }, "NAME")),
  ];
  const { release } = OLDEST_FOR_ADD_ONS;
  const hints = say(serveWords.hints(release));
  const inboxes = inbox === undefined ? [] : [posting(printable(inbox))];
  const paragraphs = [reach(listener), programTable(programs), ...fetching, ...inboxes, [hints]];
  return paragraphs.map((lines) => lines.join("\n")).join("\n\n");
}
