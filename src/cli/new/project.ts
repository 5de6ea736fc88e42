// The files of a new project. It needs no install: the editor reads copies of the board's declarations.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildMessages } from "../../diagnostics/catalogue/cli.ts";
import { newWords } from "../../diagnostics/catalogue/reports.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { errorCode, packagePath, writeWhole } from "../../host/files.ts";
import { bundledPath } from "../../source/bundled.ts";
import { say } from "../console.ts";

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

function firstProgram(): string {
  const comment = say(newWords.comment);
  return `// ${comment}
import { cls, input, print, random } from "ichigo/board";

const HIGHEST = 100;

cls();
const secret = random(HIGHEST) + 1;
for (let tries = 1; ; tries++) {
  const guess = input("${say(newWords.guess)}");
  if (guess === secret) {
    print("${say(newWords.right)}", tries);
    break;
  }
  if (guess < secret) print("${say(newWords.higher)}");
  else print("${say(newWords.lower)}");
}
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
    "tsconfig.json": `${JSON.stringify(EDITOR_SETTINGS, null, 2)}\n`,
    ".gitignore": "out\nichigo-backups\nnode_modules\n",
  };
  for (const name of readdirSync(packagePath("board")).filter((each) => each.endsWith(".d.ts"))) {
    files[join(DECLARATIONS, name)] = readFileSync(packagePath("board", name));
  }
  for (const [name, content] of Object.entries(files)) writeWhole(join(folder, name), content, { replace: false });
}
