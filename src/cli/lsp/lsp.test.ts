// Talks to the built command over its real standard input and output, as an editor does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { packagePath } from "../../host/files.ts";

const folder = mkdtempSync(join(tmpdir(), "ichigo いちご "));
const uriOf = (name) => pathToFileURL(join(folder, name)).href;
const BOARD = 'import { print } from "ichigo/board";\n';
const published = new Map();
const told = [];
const applied = [];
let version = 1;

const server = spawn(process.execPath, [packagePath("bin/ichigo.js"), "lsp", "--stdio"]);
const editor = createProtocolConnection(server.stdout, server.stdin);
editor.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => published.set(uri, diagnostics));
editor.onNotification("window/showMessage", ({ message }) => told.push(message));
editor.onRequest("workspace/applyEdit", ({ edit }) => ({ applied: applied.push(edit) > 0 }));
editor.listen();

beforeAll(() => editor.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {}, locale: "ja" }));
afterAll(() => {
  server.kill();
  rmSync(folder, { recursive: true });
});

function open(name, first) {
  const uri = uriOf(name);
  let text = first;
  const ask = (what, more) => editor.sendRequest(`textDocument/${what}`, { textDocument: { uri }, ...more });
  editor.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId: "", version, text } });
  return {
    uri,
    ask,
    edited: (edits) => TextDocument.applyEdits(TextDocument.create(uri, "", 0, text), edits),
    size: async () => (await ask("codeLens"))[0]?.command.title,
    type(next) {
      text = next;
      const textDocument = { uri, version: ++version };
      editor.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
    },
    close: () => editor.sendNotification("textDocument/didClose", { textDocument: { uri } }),
  };
}

const at = (line, character) => ({ position: { line, character } });
const expectCodes = (name, codes) =>
  vi.waitFor(() => expect(published.get(uriOf(name))?.map(({ code }) => code)).toEqual(codes), { timeout: 60_000 });

test("a listing among prose gets findings, a fix, help, jumps, a format and new numbers", async () => {
  const text = 'あそびかた🍓\r\n\r\n1 FORI=1TO3:?"🍓":NEXT I\r\n２　ＧＯＴＯ　１\r\n';
  const file = open("game.bas", text);
  expect(await file.size()).toBe("36 / 1024 バイト、残り 988 (ファームウェア 1.4)");
  const { range } = published.get(file.uri).find(({ severity }) => severity === 1);
  expect(range).toEqual({ start: { line: 2, character: 23 }, end: { line: 2, character: 24 } });
  const [fix, renumber] = await file.ask("codeAction", { range, context: { diagnostics: [] } });
  file.type(file.edited(fix.edit.changes[file.uri]));
  expect((await file.ask("hover", at(3, 3))).contents.value).toContain("その行に飛びます");
  expect((await file.ask("definition", at(3, 7))).range.start).toEqual({ line: 2, character: 0 });
  expect(file.edited(await file.ask("formatting", { options: {} }))).toBe(
    'あそびかた🍓\r\n\r\n1 FOR I = 1 TO 3: ? "🍓": NEXT\r\n２　ＧＯＴＯ　１\r\n',
  );
  await editor.sendRequest("workspace/executeCommand", renumber.command);
  expect(file.edited(applied[0].changes[file.uri])).toContain('\r\n10 FORI=1TO3:?"🍓":NEXT\r\n20 GOTO 10\r\n');

  file.type("1 INPUT A:GOTO A");
  await editor.sendRequest("workspace/executeCommand", renumber.command);
  expect(told).toEqual([expect.stringContaining("行番号")]);
  file.type("1 DRAW 1,2");
  await expectCodes("game.bas", []);
  editor.sendNotification("workspace/didChangeConfiguration", { settings: { ichigo: { target: "1.2" } } });
  expect(await file.size()).toContain("1.2");
  expect(published.get(file.uri)).toMatchObject([{ severity: 1 }]);
  file.close();
  await expectCodes("game.bas", []);
});

test("a program follows its imports, on disk and unsaved", async () => {
  writeFileSync(join(folder, "name.ts"), 'export const NAME = "A";');
  const main = open("main.ts", `${BOARD}import { NAME } from "./name";\nprint(NAME);`);
  expect(await main.size()).toMatch(/^8 /);
  expect((await main.ask("hover", at(2, 1))).contents.value).toContain("改行します");
  expect((await main.ask("completion", at(2, 0))).map(({ label }) => label)).toContain("locate");
  expect(await main.ask("formatting", { options: {} })).toBeNull();

  const name = open("name.ts", 'export var NAME = "A";');
  await expectCodes("name.ts", ["no-var"]);
  name.type('export const NAME = "ABCDE";');
  expect(await main.size()).toMatch(/^12 /);
  await expectCodes("name.ts", []);
  name.close();
  rmSync(join(folder, "name.ts"));
  await expectCodes("main.ts", ["import-not-found"]);
  main.close();
});

test("TypeScript and text that are not for a board are left alone", async () => {
  writeFileSync(join(folder, "game.ts"), BOARD);
  const others = {
    "plain.ts": '// import "ichigo/board"\nconsole.log(0.5);',
    "tool.ts": 'import "node:fs";\nimport "./game.ts";',
    "game.test.ts": `${BOARD}var a;`,
    "notes.md": "# Notes\n\n1. Buy a board",
  };
  for (const [name, text] of Object.entries(others)) {
    const file = open(name, text);
    expect([await file.size(), await file.ask("hover", at(1, 1)), published.get(file.uri)]).toEqual([
      undefined,
      null,
      undefined,
    ]);
    file.close();
  }
});

test("questions are answered while a build runs, and a program that is too large is told so", async () => {
  const long = Array.from({ length: 40 }, (_, n) => `print("${n} ${(n * 7919 ** 3).toString(36).repeat(4)}");`);
  const file = open("large.ts", BOARD + long.join("\n"));
  const order = [];
  const size = file.size().finally(() => order.push("size"));
  await expectCodes("large.ts", []);
  await file.ask("hover", at(1, 1)).then(() => order.push("hover"));
  await size;
  expect(order).toEqual(["hover", "size"]);
  expect(await size).toContain("超過");
  await expectCodes("large.ts", ["over-budget"]);
});

test("it exits when it is told to", async () => {
  await editor.sendRequest("shutdown");
  editor.sendNotification("exit");
  expect(await once(server, "exit")).toEqual([0, null]);
});
