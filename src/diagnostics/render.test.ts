import { expect, test } from "vitest";
import { serverMessages } from "./catalogue/server.ts";
import { renderDiagnostic } from "./render.ts";

test.each([
  ["1 Connect", ["  1 | 1 Connect", "    |   ^^^^^^^"]],
  ["", []],
])("a place whose text is %j is framed only if there is text", (lineText, frame) => {
  const place = { file: "sheet.txt", line: 1, column: 3, length: 7, lineText };
  const message = serverMessages["steps-in-listing"]();
  const lines = renderDiagnostic({ severity: "error", message, place }, "en").split("\n");
  expect(lines[0]).toMatch(/^sheet\.txt:1:3: error: /);
  expect(lines.slice(1, -1)).toEqual(frame);
});
