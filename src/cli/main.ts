import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { programHelp } from "../diagnostics/catalogue/help.ts";
import { callFailure, Failure } from "../diagnostics/diagnostic.ts";
import { packagePath } from "../host/files.ts";
import { printDiagnostics, say } from "./console.ts";
import { callMessage, localiseHelp } from "./help.ts";
import { addExamples, oneOf } from "./options.ts";

const { version }: { version: string } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));

/** Each is a file in `commands` that exports `define`. */
const COMMANDS = "new build run lint minify format flash pull ports monitor doctor serve site push lsp demo".split(" ");

const EXIT_STATUS = { program: 1, call: 2 } as const;

const words = process.argv
  .slice(2)
  .filter((word, index, all) => !/^--lang(=|$)/.test(word) && all[index - 1] !== "--lang");
const asked = COMMANDS.find((name) => name === words[0]);

async function createProgram(): Promise<Command> {
  const program = localiseHelp(new Command("ichigo"))
    .description(say(programHelp.about))
    .version(version, "-V, --version", say(programHelp.version))
    .option("--lang <en|ja>", say(programHelp.lang), oneOf("--lang", ["en", "ja"]))
    .exitOverride();
  addExamples(program, ["demo", "new my-game", "run ososugi", "flash ososugi --virtual 1.4", "build --help"]);
  // Loading only the command that was asked for keeps the start quick.
  for (const name of asked ? [asked] : COMMANDS) {
    const { define }: { define: (command: Command) => void } = await import(`./commands/${name}.ts`);
    define(program.command(name));
  }
  return program;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    // Commander has already shown the help.
    if (error.code === "commander.help") return EXIT_STATUS.call;
    return report(callFailure(callMessage(error, asked ? `ichigo ${asked}` : "ichigo")));
  }
  if (error instanceof Failure) {
    printDiagnostics(error.diagnostics);
    return EXIT_STATUS[error.blame];
  }
  if (process.env.ICHIGO_DEBUG) throw error;
  printDiagnostics([{ severity: "error", message: commonMessages["internal-error"](String(error)) }]);
  return EXIT_STATUS.program;
}

process.stdout.on("error", ({ code = "" }: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop listening; that is not a failure.
  process.exit(code === "EPIPE" ? 0 : report(callFailure(commonMessages["file-unwritable"]("stdout", code))));
});

try {
  const program = await createProgram();
  await program.parseAsync(words.length === 0 ? process.argv.toSpliced(2, 0, "help") : process.argv);
} catch (error) {
  process.exitCode = report(error);
}
