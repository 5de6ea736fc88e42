// Runs a command in the terminal, and keeps the terminal open afterwards. All that it is told comes as one word of
// base64, so that neither a shell nor VS Code's own `${...}` can read anything into a file's name.
import { spawnSync } from "node:child_process";

export interface Launch {
  readonly folder: string;
  readonly words: readonly string[];
  readonly farewell: string;
}

const { folder, words, farewell }: Launch = JSON.parse(Buffer.from(process.argv[2] ?? "", "base64url").toString());

// Ctrl-C is for the command, which may have a board to leave in order.
const ignore = (): void => undefined;
process.on("SIGINT", ignore);
const { error } = spawnSync(process.execPath, words, { cwd: folder, stdio: "inherit" });
console.log(`${error?.message ?? ""}\n${farewell}`);
process.stdin.once("data", () => process.exit());
