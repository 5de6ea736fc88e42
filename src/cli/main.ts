import { Command, CommanderError } from "commander";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import { printDiagnostics, say } from "./console.ts";
import { addExamples, oneOf } from "./options.ts";

/** Each is a file in `commands` that exports `define`. */
const COMMANDS = "new build run lint minify format flash pull ports monitor serve push demo".split(" ");

const EXIT_STATUS = { program: 1, call: 2 } as const;

async function createProgram(): Promise<Command> {
  const program = new Command("ichigo")
    .description(say({ en: "A toolchain for the IchigoJam.", ja: "IchigoJam のためのツールチェーンです。" }))
    .option(
      "--lang <en|ja>",
      say({ en: "language of messages", ja: "メッセージの言語" }),
      oneOf("--lang", ["en", "ja"]),
    )
    .exitOverride();
  addExamples(program, ["demo", "new my-game", "run ososugi", "flash ososugi --virtual 1.4"]);
  // Loading only the command that was asked for keeps the start quick.
  const asked = COMMANDS.filter((name) => name === process.argv[2]);
  for (const name of asked.length > 0 ? asked : COMMANDS) {
    const { define }: { define: (command: Command) => void } = await import(`./commands/${name}.ts`);
    define(program.command(name));
  }
  return program;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_STATUS.call;
  if (error instanceof Failure) {
    printDiagnostics(error.diagnostics);
    return EXIT_STATUS[error.blame];
  }
  if (process.env.ICHIGO_DEBUG) throw error;
  printDiagnostics([{ severity: "error", message: commonMessages["internal-error"](String(error)) }]);
  return EXIT_STATUS.program;
}

// A reader such as `head` may stop listening; that is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : report(error)));

try {
  await (await createProgram()).parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
