// The files of a new project. Only its test needs an install: the editor reads copies of the board's declarations.

import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { buildMessages } from "../../diagnostics/catalogue/cli.ts";
import { newWords } from "../../diagnostics/catalogue/reports.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { errorCode, packagePath, writeWhole } from "../../host/files.ts";
import { bundledPath } from "../../source/bundled.ts";
import { say } from "../console.ts";
import { guessingTest, startingTest } from "./sample-test.ts";

export const ENTRY = "main.ts";
const DECLARATIONS = ".ichigo";

const EDITOR_SETTINGS = {
  compilerOptions: {
    strict: true,
    noEmit: true,
    // Without JavaScript's library, the editor offers only what the board can do.
    noLib: true,
    types: [],
    target: "es2022",
    module: "preserve",
    moduleDetection: "force",
    allowImportingTsExtensions: true,
    paths: { "ichigo/board": [`./${DECLARATIONS}/index.d.ts`] },
  },
  include: ["**/*.ts", `${DECLARATIONS}/*.d.ts`],
  exclude: ["node_modules", "**/*.test.ts"],
};

/** ichigo is in no registry, so the project links to the copy that made it. */
function manifest(): object {
  const { vitest } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")).devDependencies;
  const devDependencies = { ichigo: `file:${packagePath().replaceAll(sep, "/")}`, vitest };
  return { private: true, type: "module", scripts: { test: "vitest run" }, devDependencies };
}

function firstProgram(): string {
  const comment = say(newWords.comment);
  return `// ${comment}
import { cls, input, print, random } from "ichigo/board";

const range = { low: 1, high: 100 };
const secret = random(range.high) + 1;
const guesses: number[] = [];

cls();
while (!guesses.includes(secret)) {
  const guess = input(\`${say(newWords.guess)} \${range.low}-\${range.high}:\`);
  guesses.push(guess);
  if (guess < secret) {
    print("${say(newWords.higher)}");
    range.low = Math.max(range.low, guess + 1);
  } else if (guess > secret) {
    print("${say(newWords.lower)}");
    range.high = Math.min(range.high, guess - 1);
  }
}
print(\`${say(newWords.right)}\${guesses.length}\`);
print(guesses.join(" "));
`;
}

function isInUse(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => name !== ".git");
  } catch (error) {
    return errorCode(error) === "ENOTDIR";
  }
}

export function createProject(folder: string, game?: string): void {
  if (isInUse(folder || ".")) throw callFailure(buildMessages["folder-in-use"](folder));
  const original = game && bundledPath(game);
  const files: Record<string, Uint8Array | string> = {
    [ENTRY]: original ? readFileSync(original) : firstProgram(),
    "main.test.ts": original ? startingTest() : guessingTest(),
    "package.json": `${JSON.stringify(manifest(), null, 2)}\n`,
    "tsconfig.json": `${JSON.stringify(EDITOR_SETTINGS, null, 2)}\n`,
    ".gitignore": "out\nichigo-backups\nnode_modules\n",
  };
  for (const name of readdirSync(packagePath("board")).filter((each) => each.endsWith(".d.ts"))) {
    files[join(DECLARATIONS, name)] = readFileSync(packagePath("board", name));
  }
  for (const [name, content] of Object.entries(files)) writeWhole(join(folder, name), content, { replace: false });
}
