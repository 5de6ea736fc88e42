// A web host that knows nothing of ichigo: the files of one folder, under a path, compressed.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const PATH = "/school/5b/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function staticHost(folder, { compress = false } = {}) {
  /** Each request, with the bytes of its answer. */
  const sent = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const path = pathname.slice(PATH.length) || "index.html";
    try {
      if (!pathname.startsWith(PATH) || request.method !== "GET") throw new Error("not ours");
      const body = (compress ? gzipSync : Buffer.from)(readFileSync(join(folder, path)));
      sent.push({ path, bytes: body.length });
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, ...(compress && { "Content-Encoding": "gzip" }) }).end(body);
    } catch {
      sent.push({ path: `missing ${request.method} ${pathname}`, bytes: 0 });
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}${PATH}`, port, sent, close: () => server.close().closeAllConnections() };
}
