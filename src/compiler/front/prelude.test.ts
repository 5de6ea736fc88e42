import { expect, test } from "vitest";
import { NODE_HOST } from "../../source/compiler-host.ts";
import { shippedFiles } from "./check/shipped.ts";
import { createProgram } from "./check/type-check.ts";

// A build checks only the user's files, and the project's own tsc run has other libraries.
test("the prelude and the declarations pass TypeScript's strict check", () => {
  const program = createProgram(NODE_HOST, []);
  const { ts } = NODE_HOST;
  const errors = ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const line = file && file.getLineAndCharacterOfPosition(start).line + 1;
    return `${file?.fileName}:${line} ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
  });
  expect(program.getSourceFiles()).toEqual(expect.arrayContaining([...shippedFiles(NODE_HOST).prelude.values()]));
  expect(errors).toEqual([]);
});
