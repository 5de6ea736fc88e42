import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { networkInterfaces } from "node:os";
import type { Duplex } from "node:stream";
import { diagnosticsOf } from "../assist/failures.ts";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import { callFailure, type Failure } from "../diagnostics/diagnostic.ts";
import type { Language, Message } from "../diagnostics/message.ts";
import { toUnicode } from "../firmware/charset.ts";
import { errorCode, isSameFile } from "../host/files.ts";
import type { Summary } from "../web/protocol.ts";
import { hostsOf, isEveryInterface } from "./addresses.ts";
import { Inbox, type InboxEvents, labelOf } from "./inbox.ts";
import type { LibraryEvents } from "./library.ts";
import { type Client, isAddOn, messageReply, Refusal, type Reply, send, sendUnparsed } from "./reply.ts";
import { route } from "./routes.ts";
import { openSite, servedRoot } from "./site.ts";

export interface ServerEvents extends LibraryEvents, InboxEvents {
  /** MicJack never shows the reply to a post, so the server's terminal is the only place where a refusal is seen. */
  postRefused(message: Message, label: string, from: string): void;
  request?(from: string, method: string, url: string): void;
}

interface ServerOptions {
  /** Without one, the bundled games. */
  readonly folder?: string;
  readonly inbox?: string;
  /** False keeps the TypeScript from the playground. */
  readonly sources?: boolean;
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** Of what is said on a board's screen. */
  readonly language: Language;
  readonly events: ServerEvents;
  /** How long a request may take to arrive whole. */
  readonly requestMs?: number;
}

export interface RunningServer {
  readonly port: number;
  readonly hosts: readonly string[];
  readonly onEveryInterface: boolean;
  /** The programs, once all are built or the wait is over. */
  programs(waitMs: number): Promise<Summary[]>;
  close(): Promise<void>;
}

const REQUEST_MS = 10_000;
/** Several classes asking at the same moment all find room in the queue. */
const BACKLOG = 1024;
const MOST_CONNECTIONS = 4096;
const LONGEST_REQUEST_LINE = 256;

export function listenFailure(error: unknown, host: string, port: number): Failure {
  const code = errorCode(error);
  const other = port >= 1024 && port < 65_535 ? port + 1 : 8080;
  if (code === "EADDRINUSE") return callFailure(serverMessages["http-port-busy"](port, other));
  if (code === "EACCES") return callFailure(serverMessages["http-port-forbidden"](port));
  return callFailure(serverMessages["cannot-listen"](host, code));
}

async function listen({ host, port, requestMs = REQUEST_MS }: ServerOptions): Promise<Server> {
  const server = createServer({
    requestTimeout: requestMs,
    connectionsCheckingInterval: requestMs / 10,
    // Node's own refusals are not ours to word.
    requireHostHeader: false,
  });
  // A client that has finished sending still gets its reply.
  Object.assign(server, { httpAllowHalfOpen: true, maxConnections: MOST_CONNECTIONS });
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
    return server;
  } catch (error) {
    throw listenFailure(error, host, port);
  }
}

function replyToError(error: unknown, client: Client, events: ServerEvents): Reply {
  if (error instanceof Refusal) return messageReply(error.message, client, error.status);
  events.problem(diagnosticsOf(error));
  return messageReply(addOnMessages["server-fault"](), client, 500);
}

/** Node's parser rejects a raw space or kana in the path. Only an add-on sends those, so answer as to one. */
function answerUnparsed(error: Error & { rawPacket?: Buffer }, socket: Duplex, options: ServerOptions): void {
  // Stray bytes after a whole request do not take back its answer.
  if (socket.writableEnded || errorCode(error) === "HPE_CLOSED_CONNECTION") return;
  const { language, events } = options;
  const late = errorCode(error) === "ERR_HTTP_REQUEST_TIMEOUT";
  const message = addOnMessages[late ? "request-too-slow" : "bad-request"]();
  const [, url] =
    /^POST (.*?)(?: HTTP\/.*)?$/m.exec(error.rawPacket?.toString("latin1", 0, LONGEST_REQUEST_LINE) ?? "") ?? [];
  if (url !== undefined) events.postRefused(message, labelOf(toUnicode(url)), (socket as Socket).remoteAddress ?? "");
  if (socket.writable) sendUnparsed(socket, messageReply(message, { isAddOn: true, language }, late ? 408 : 400));
  else socket.destroy();
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { language, events } = options;
  const root = servedRoot(options.folder);
  if (options.inbox !== undefined && isSameFile(options.inbox, root)) {
    throw callFailure(serverMessages["inbox-is-served"](options.inbox));
  }
  const inbox = options.inbox === undefined ? undefined : new Inbox(options.inbox, events);
  const server = await listen(options);
  const bound = server.address() as AddressInfo;
  const hosts = (): string[] => hostsOf(bound, networkInterfaces());
  const showsSources = options.sources ?? true;
  const site = openSite(options.folder, events, { showsSources, inbox, port: bound.port, hosts });
  const { library } = site;

  const answer = (request: IncomingMessage, response: ServerResponse): void => {
    const { method = "", url = "" } = request;
    const from = request.socket.remoteAddress ?? "";
    events.request?.(from, method, url);
    const client = { isAddOn: isAddOn(request), language };
    route(request, client, site).then(
      (reply) => send(response, reply),
      (error) => {
        const cause = error instanceof Refusal ? error.message : addOnMessages["server-fault"]();
        if (method === "POST") events.postRefused(cause, labelOf(url), from);
        send(response, replyToError(error, client, events));
      },
    );
  };
  server.on("request", answer);
  server.on("clientError", (error, socket) => answerUnparsed(error, socket, options));
  // Running out of file descriptors fails one accept, and must not end the lesson.
  server.on("error", (error) => events.problem(listenFailure(error, options.host, bound.port).diagnostics));

  return {
    port: bound.port,
    hosts: hosts(),
    onEveryInterface: isEveryInterface(bound),
    programs: (waitMs) => library.settle(waitMs).then(() => library.summaries()),
    close: async () => {
      server.close().closeAllConnections();
      await library.close();
    },
  };
}
