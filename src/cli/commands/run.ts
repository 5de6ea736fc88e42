import type { Command } from "commander";
import { debuggerMessages, debugHelp } from "../../diagnostics/catalogue/debugger.ts";
import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import { runHelp as help, sharedHelp } from "../../diagnostics/catalogue/help.ts";
import { nativeWords } from "../../diagnostics/catalogue/native.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { followLinks, STANDARD_INPUT } from "../../host/files.ts";
import { say } from "../console.ts";
import { addExamples, addReadOptions, slotsOption, targetOption, wholeNumber } from "../options.ts";
import type { RunOptions } from "../run/run.ts";

/** The file is replaced without asking, so its name must not be a program's. */
function pngPath(path: string): string {
  if (/\.png$/i.test(followLinks(path))) return path;
  throw callFailure(emulatorMessages["screenshot-not-png"](path));
}

const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export function define(command: Command): void {
  command
    .description(say(help.about))
    .argument("[source]", say(help.source))
    .addOption(targetOption())
    .option("--seed <n>", say(help.seed), wholeNumber("--seed", -(2 ** 31), 2 ** 32 - 1))
    .option("--watch", say(sharedHelp.watch))
    .option("--fast", say(help.fast))
    .option("--json", say(help.json))
    .option("--serial", say(help.serial))
    .option("--screenshot <file.png>", say(help.screenshot), pngPath)
    .option(
      "--max-statements <n>",
      say(help.maxStatements),
      wholeNumber("--max-statements", 0, Number.MAX_SAFE_INTEGER),
    )
    .option("--max-seconds <n>", say(help.maxSeconds), wholeNumber("--max-seconds", 1, 1_000_000_000))
    .option("--set <name=value[@seconds]>", say(help.set), repeated)
    .addOption(slotsOption())
    .option("--slot <n=file>", say(help.slot), repeated)
    .option("--slot-folder <folder>", say(help.slotFolder))
    .option("--device <name[,option=n]>", say(help.device), repeated)
    .option("--mixjuice <folder>", say(help.mixjuice))
    .option("--strict", say(help.strict))
    .option("--checked", say(help.checked))
    .option("--no-native", say(nativeWords.noNative))
    .option("--debug", say(debugHelp.debug))
    .option("--break <[file:]line>", say(debugHelp.break), repeated)
    .option("--profile", say(debugHelp.profile));
  addReadOptions(command).action(async (source: string | undefined, options: RunOptions) => {
    const debug = options.debug || options.break !== undefined;
    if (debug && (options.watch || source === STANDARD_INPUT))
      throw callFailure(debuggerMessages["debug-needs-input"]());
    if (options.profile && (debug || options.checked))
      throw callFailure(debuggerMessages["profile-needs-real-build"]());
    if (options.watch) return (await import("../run/watch.ts")).watchAndRun(source, options);
    const { run } = await import("../run/run.ts");
    await run(source, { ...options, debug });
  });
  addExamples(command, [
    "run ososugi",
    "run game.ts --target 1.1 --fast",
    "run game.bas --seed 7 --json < keys.txt",
    "run game.ts --max-seconds 5 --screenshot game.png < keys.txt",
    "run game.ts --break 40",
    "run game.ts --profile --max-seconds 30 < keys.txt",
    "run lamp.ts --device aqm0802 --set ana2=600 --set btn=1@2.5",
    "run title.bas --slot 1=level1.bas --slot-folder saves",
  ]);
}
