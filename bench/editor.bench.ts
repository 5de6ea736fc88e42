// Edits Ososugi in `ichigo lsp`, over standard input and output, and times the answers from each edit. The server's
// 0.15 s wait for a pause in typing is included. The first edit, which loads and warms the compiler, is given apart.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node";
import { packagePath } from "../src/host/files.ts";
import { type Figure, median } from "./figure.ts";

const EDITS = 9;

export async function measure(): Promise<Figure[]> {
  const path = packagePath("listings", "ososugi.ts");
  const [uri, source] = [pathToFileURL(path).href, readFileSync(path, "utf8")];
  const server = spawn(process.execPath, [packagePath("bin", "ichigo.js"), "lsp", "--stdio"]);
  const editor = createProtocolConnection(server.stdout, server.stdin);
  editor.listen();
  try {
    await editor.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
    void editor.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: "typescript", version: 0, text: source },
    });
    const rounds: number[][] = [];
    for (let version = 1; version <= EDITS + 1; version++) {
      const start = performance.now();
      const seconds = (): number => (performance.now() - start) / 1000;
      const textDocument = { uri, version };
      const found = new Promise((resolve) => editor.onNotification("textDocument/publishDiagnostics", resolve));
      const contentChanges = [{ text: `${source}// ${version}\n` }];
      void editor.sendNotification("textDocument/didChange", { textDocument, contentChanges });
      const findings = await found.then(seconds);
      const size = editor.sendRequest<unknown[]>("textDocument/codeLens", { textDocument });
      await editor.sendRequest("textDocument/completion", { textDocument, position: { line: 10_000, character: 0 } });
      const completion = seconds() - findings;
      if ((await size).length !== 1) throw new Error("no byte count came");
      rounds.push([findings, seconds(), completion]);
    }
    const [first = [], ...later] = rounds;
    return [
      { name: "From an edit to findings", goal: "0.5 s" },
      { name: "From an edit to the byte count", goal: "1.5 s" },
      { name: "Completion while it builds" },
    ].map((row, at) => {
      const usual = median(later.map((round) => round[at] as number));
      return { ...row, measured: `${usual.toFixed(2)} s (the first time, ${first[at]?.toFixed(2)} s)` };
    });
  } finally {
    server.kill();
  }
}
