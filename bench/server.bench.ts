// Load on `ichigo serve`, run as its own process on loopback. Every request is an add-on's: HTTP/1.0 on a new
// connection, with its reply compared byte for byte.
// - Rate: 32 clients ask for /ososugi2.bin, in 2 s rounds that alternate with a bare node:http server that sends the same
//   headers and body. The client shares the machine and may be the limit, so CPU time per reply is given as well.
// - Crowd: 500 clients connect at once, five times over. Every tenth stalls halfway through its request.
// - Memory: the server's resident size, both build threads included, between the rounds.
// - Hold-up: one client asks without pause for a cached program, the menu and a newly saved listing, while a saved
//   copy of the puzzle is compiled. The slowest of those replies counts. The baseline is as many with no compile.
// Memory and CPU time are read from /proc, so only Linux shows them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { addOnRequest, exchange } from "../firmware-tests/server/add-on.ts";
import { scratchFolder } from "../firmware-tests/server/classroom.ts";
import { serveCommand } from "../firmware-tests/server/command-line.ts";
import { MAIN_TARGETS } from "../src/firmware/firmware.ts";
import { packagePath } from "../src/host/files.ts";
import { type Figure, median } from "./figure.ts";

const REQUEST = addOnRequest("/ososugi2.bin");
const ROUNDS = 7;
const ROUND_MS = 2000;
const MOST_REQUESTS_A_ROUND = 12_000;
const CLIENTS = 32;
const CROWD = 500;
const WAVES = 5;
const EDITS = 3;
const TICK_MICROSECONDS = 10_000;

const BARE_SERVER = `
const { body, headers } = JSON.parse(process.argv[1]);
const server = require("node:http").createServer((_, response) => response.writeHead(200, headers).end(body, "latin1"));
server.listen(0, "127.0.0.1", () => console.log(server.address().port));`;

interface Target {
  readonly port: number;
  readonly child: { readonly pid?: number };
}

function readProc({ child }: Target, file: string): string {
  return existsSync("/proc") ? readFileSync(`/proc/${child.pid}/${file}`, "utf8") : "";
}

function megabytes(target: Target, field: "VmRSS" | "VmHWM"): number {
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readProc(target, "status"))?.[1]) / 1024);
}

function cpuMicroseconds(target: Target): number {
  const [user, system] = readProc(target, "stat").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) * TICK_MICROSECONDS;
}

async function round(target: Target, body: string): Promise<{ rate: number; cpu: number; count: number }> {
  const [start, cpuBefore] = [performance.now(), cpuMicroseconds(target)];
  let count = 0;
  const client = async (): Promise<void> => {
    for (; count < MOST_REQUESTS_A_ROUND && performance.now() - start < ROUND_MS; count++) {
      if ((await exchange(target.port, REQUEST)).body !== body) throw new Error("a wrong reply under load");
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const rate = (count * 1000) / (performance.now() - start);
  return { rate, cpu: (cpuMicroseconds(target) - cpuBefore) / count, count };
}

async function compareRates(ours: Target, head: string, body: string): Promise<Figure[]> {
  const fields = head.split("\r\n").slice(1);
  const headers = Object.fromEntries(fields.map((field) => field.split(": ")));
  const child = spawn(process.execPath, ["-e", BARE_SERVER, JSON.stringify({ body, headers })]);
  const rounds = [];
  try {
    const bare = { child, port: Number.parseInt(String(await once(child.stdout, "data")), 10) };
    for (let count = 0; count <= ROUNDS; count++) {
      rounds.push({ bare: await round(bare, body), ours: await round(ours, body), memory: megabytes(ours, "VmRSS") });
    }
  } finally {
    child.kill();
  }
  // The first round only warms both up.
  const counted = rounds.slice(1);
  const typical = (side: "ours" | "bare", figure: "rate" | "cpu"): number =>
    Math.round(median(counted.map((result) => result[side][figure])));
  const share = Math.round(100 * median(counted.map((result) => result.ours.rate / result.bare.rate)));
  return [
    {
      name: "Cached program, replies a second",
      measured: `${typical("ours", "rate")} (${share}%)`,
      baseline: `${typical("bare", "rate")}, bare Node`,
      goal: "70% or more",
    },
    {
      name: "Server CPU time a reply",
      measured: `${typical("ours", "cpu")} µs`,
      baseline: `${typical("bare", "cpu")} µs, bare Node`,
    },
    {
      name: `Memory, round by round, over ${counted.reduce((sum, result) => sum + result.ours.count, 0)} replies`,
      measured: `${counted.map(({ memory }) => memory).join(", ")} MB; peak ${megabytes(ours, "VmHWM")} MB`,
      goal: "flat, under 400 MB",
    },
  ];
}

async function crowd({ port }: Target, body: string): Promise<Figure> {
  let wrong = 0;
  let slowest = 0;
  for (let wave = 0; wave < WAVES; wave++) {
    const start = performance.now();
    const stalled = [];
    const replies = [];
    for (let client = 0; client < CROWD; client++) {
      if (client % 10 > 0) replies.push(exchange(port, REQUEST).catch(() => ({ body: "" })));
      else stalled.push(connect(port, "127.0.0.1").setEncoding("latin1"));
      if (client % 10 === 0) stalled.at(-1)?.write(REQUEST.slice(0, 20));
    }
    wrong += (await Promise.all(replies)).filter((reply) => reply.body !== body).length;
    slowest = Math.max(slowest, performance.now() - start);
    // The stalled ones finish only now, and must be answered in full too.
    const late = await Promise.all(stalled.map((socket) => socket.end(REQUEST.slice(20)).toArray()));
    wrong += late.filter((reads) => !reads.join("").endsWith(`\r\n\r\n${body}`)).length;
  }
  return {
    name: `${CROWD} clients at once, a tenth stalled`,
    measured: `${wrong} of ${CROWD * WAVES} replies wrong or cut; the rest served in ${Math.round(slowest)} ms`,
    goal: "none",
  };
}

async function holdUp(): Promise<Figure> {
  const scratch = scratchFolder({ "hello.bas": "10 ?1\n" });
  const server = await serveCommand(scratch.root);
  const get = (path: string) => exchange(server.port, `GET ${path} HTTP/1.1\r\nHost: bench\r\n\r\n`);
  const askAround = async (waits: number[]): Promise<void> => {
    scratch.write("edited.bas", `10 ?${waits.length}\n`);
    for (const path of ["/hello", "/", "/edited"]) {
      const asked = performance.now();
      await get(path);
      waits.push(performance.now() - asked);
    }
  };
  const busy: number[] = [];
  const idle: number[] = [];
  try {
    for (let edit = 0; edit < EDITS; edit++) {
      scratch.write(`puzzle${edit}.ts`, readFileSync(packagePath("listings", "puzzle.ts")));
      let status = 404;
      const compiled = (async () => {
        while (status === 404) status = (await get(`/puzzle${edit}`)).status;
      })();
      while (status === 404) await askAround(busy);
      await compiled;
      if (status !== 200) throw new Error("the puzzle did not compile");
      while (idle.length < busy.length) await askAround(idle);
    }
  } finally {
    await server.stop();
    scratch.remove();
  }
  return {
    name: "Slowest other reply during a compile",
    measured: `${Math.round(Math.max(...busy))} ms, of ${busy.length} replies`,
    baseline: `${Math.round(Math.max(...idle))} ms with no compile`,
    goal: "100 ms or less",
  };
}

async function underLoad(): Promise<Figure[]> {
  const server = await serveCommand();
  try {
    // Every build is made first, so that memory is measured with all of them cached.
    for (const name of ["ososugi", "puzzle"]) {
      for (const target of MAIN_TARGETS) await fetch(`http://127.0.0.1:${server.port}/${target.name}/${name}`);
    }
    const { head, body } = await exchange(server.port, REQUEST);
    if (!body.includes("NEW\n")) throw new Error("the game is not served");
    const crowded = await crowd(server, body);
    return [...(await compareRates(server, head, body)), crowded];
  } finally {
    await server.stop();
  }
}

export async function measure(): Promise<Figure[]> {
  return [...(await underLoad()), await holdUp()];
}
