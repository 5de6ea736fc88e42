// Commands for the user to type next, spelled so that they work the way this one was started.
import { relative } from "node:path";
import type { Text } from "../diagnostics/message.ts";
import { inColumns } from "./columns.ts";
import { say } from "./console.ts";

function invocation(): string {
  const script = process.argv[1] ?? "";
  if (process.env.npm_command === "exec") return "npx ichigo";
  // Windows starts an installed command by its script's path too.
  if (!script.endsWith(".js") || script.includes("node_modules")) return "ichigo";
  const nearby = relative(process.cwd(), script);
  const path = nearby.length < script.length ? nearby : script;
  return `node ${path.includes(" ") ? `"${path}"` : path}`;
}

/** An indented line for each command, given without `ichigo`, with what it does beside it. */
export function commandLines(commands: readonly (readonly [string, Text])[]): string {
  return inColumns(commands.map(([words, purpose]) => [`  ${invocation()} ${words}`, `# ${say(purpose)}`])).join("\n");
}
