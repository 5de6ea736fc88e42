import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { buffer } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { parseEndpoint, post, requireAccepted } from "../../src/server/push.ts";
import { scratchFolder, serve } from "./classroom.ts";
import { ichigo } from "./command-line.ts";

const LISTING = '10 ?"ﾃｲ🍓"\n20 ?PEEK(#F00)\nPOKE#F00,1,2\n';
const BODY = Buffer.from("10 ?1\n");
const scratch = scratchFolder({ "class/game.bas": LISTING, "class/typo.bas": "10 PRNT\n" });
afterAll(scratch.remove);

/** A sharing site on loopback, which keeps what it is sent. */
async function site(answer, server = createServer()) {
  const requests = [];
  server.on("request", async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    answer(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { requests, close, host: `127.0.0.1:${server.address().port}` };
}

test("a pushed program arrives in our inbox unchanged, and a broken one is never sent", async () => {
  const server = await serve({ folder: scratch.path("class"), inbox: scratch.path("inbox") });
  onTestFinished(server.close);
  const push = (file) => ichigo(["push", scratch.path(file), "--url", `${server.url}/はなこ`]).ended;
  expect(await push("class/game.bas")).toMatchObject({ status: 0, stdout: "'Saved as no. 1, 26 bytes.\n" });
  expect(readFileSync(scratch.path("inbox/001-はなこ.bas"), "utf8")).toBe(LISTING);
  expect((await push("class/typo.bas")).status).toBe(1);
  expect(server.told.received).toHaveLength(1);
});

test("our own refusal is a failure, though an add-on gets it as 200", async () => {
  const server = await serve({ folder: scratch.path("class") });
  onTestFinished(server.close);
  const url = parseEndpoint(server.url);
  const answer = await post(url, BODY, 30);
  expect(answer.lines[0]).toBe("'Not saved: there is no inbox.");
  expect(() => requireAccepted(url, answer)).toThrow(/refused the program \(403\)/);
});

test("a site gets what an add-on would send, and its reply is read as a board would show it", async () => {
  const { host, requests } = await site((response) => response.end("'\xb5\xb9\r\n", "latin1"));
  expect(await post(parseEndpoint(`${host}/up?id=7`), BODY, 30)).toEqual({ status: 200, lines: ["'ｵｹ"] });
  const headers = { "content-length": "6", "user-agent": expect.stringMatching(/^MixJuice/) };
  expect(requests).toMatchObject([{ url: "/up?id=7", headers, body: BODY }]);
});

test("a key is struck out of a reply that repeats it", async () => {
  const { host } = await site((response, { url }) => response.end(`${url}\n${decodeURIComponent(url)}\nsesame`));
  const { lines } = await post(parseEndpoint(`http://me:sesame@${host}/mj/PATHKEY?key=open%20up&BAREKEY`), BODY, 30);
  expect(lines).toEqual(["/mj/***?***&***", "/mj/***?***&***", "***"]);
});

test("a redirect is reported and not followed", async () => {
  const { host, requests } = await site((response) => response.writeHead(307, { Location: "/other" }).end());
  const url = parseEndpoint(host);
  const answer = await post(url, BODY, 30);
  expect(() => requireAccepted(url, answer)).toThrow(/redirect \(307\)/);
  expect(requests).toHaveLength(1);
});

test("a long reply is cut short", async () => {
  const { host } = await site((response) => response.write("line\n".repeat(10_000)));
  expect((await post(parseEndpoint(host), BODY, 30)).lines).toHaveLength(24);
});

test.each([
  ["never answers", () => {}, 0.2, "did not finish answering in 0.2 s."],
  ["stops halfway", (response) => response.write("'"), 0.2, "did not finish answering in 0.2 s."],
  ["hangs up", (response) => response.destroy(), 30, "(ECONNRESET)."],
])("a site that %s is a failure that names only the site", async (_, answer, seconds, words) => {
  const { host } = await site(answer);
  await expect(post(parseEndpoint(`${host}/a?key=KEY`), BODY, seconds)).rejects.toThrow(`http://${host} ${words}`);
});

test.each(["ftp://127.0.0.1/KEY", "http://[KEY", ""])("%j is the caller's mistake", (text) => {
  expect(() => parseEndpoint(text)).toThrow(/^--url is not an HTTP or HTTPS address\.$/);
});

test.skipIf(spawnSync("openssl", ["version"]).status !== 0)("HTTPS needs a trusted certificate (openssl)", async () => {
  const [key, cert] = [scratch.path("key.pem"), scratch.path("cert.pem")];
  const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test".split(" ");
  spawnSync("openssl", [...request, "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert]);
  const secure = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) });
  const { host, requests } = await site((response) => response.end("'OK\n"), secure);
  const url = `https://${host}/?key=SECRET`;
  await expect(post(parseEndpoint(url), BODY, 30)).rejects.toThrow(/no certificate that can be trusted/);
  const pushed = await ichigo(["push", scratch.path("class/game.bas"), "--url", url], { NODE_EXTRA_CA_CERTS: cert })
    .ended;
  expect(pushed).toMatchObject({ status: 0, stdout: "'OK\n", stderr: expect.not.stringContaining("SECRET") });
  expect(requests.map(({ body }) => body.toString("latin1").split("\n")[0])).toEqual(['10 ?"\xc3\xb2\xff"']);
});
