import { checkNames, consequences, doctorWords } from "../../diagnostics/catalogue/doctor.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { type DoctorOptions, doctor, type Findings } from "../../doctor/doctor.ts";
import { type Answer, practiceBoard } from "../../doctor/examine.ts";
import { toUnicode } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { refuseTypeScript, statusOf, unusedPath, writeWhole } from "../../host/files.ts";
import { compile } from "../../library/compile.ts";
import { hasId } from "../../serial/session.ts";
import { painterFor, printDiagnostics, printJson, printNotice, printResult, say } from "../console.ts";
import { chooseDevice, withPort } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import { type Backups, SessionConsole } from "./session-console.ts";

export interface DoctorRequest extends PortRequest, BackupRequest {
  readonly target?: Firmware;
  readonly out?: string;
  readonly risky?: boolean;
  readonly json?: boolean;
}

/** Marks a file as a report, and its layout. */
const REPORT_FORMAT = "ichigo-doctor 1";

function printFindings({ firmware, versionNumber, checks, skipped }: Findings, name: string): void {
  const paint = painterFor(process.stdout);
  const shown = (answer: Answer): string => printable(answer.map(toUnicode).join(" / ") || "-");
  printResult(paint("strong", say(doctorWords.heading(printable(name), firmware, versionNumber))));
  for (const id of skipped) printResult(paint("faint", `${say(doctorWords.skipped)}  ${say(checkNames[id])} [${id}]`));
  for (const check of checks.toSorted((a, b) => Number(b.agrees) - Number(a.agrees))) {
    const verdict = check.agrees ? paint("good", say(doctorWords.agrees)) : paint("error", say(doctorWords.differs));
    printResult(`${verdict}  ${say(checkNames[check.id])} [${check.id}]`);
    if (!check.agrees || check.linesThatCount) printResult(`  ${say(doctorWords.board)} ${shown(check.board)}`);
    if (check.agrees) continue;
    printResult(`  ${say(doctorWords.emulator)} ${shown(check.emulator)}\n  ${say(consequences[check.affects])}`);
  }
  printResult(say(doctorWords.totals(checks.filter(({ agrees }) => agrees).length, checks.length)));
}

/** Gives the exit status. */
export async function examineBoard(request: DoctorRequest): Promise<number> {
  const { out, risky, json } = request;
  if (out !== undefined) refuseTypeScript(out);
  if (out !== undefined && statusOf(out)) throw callFailure(serialMessages["report-exists"](out));
  const device = await chooseDevice(request, "doctor");
  if (device.virtual) practiceBoard(device.virtual);
  const terminal = new SessionConsole(request, true);
  const backups: Backups = new Map();
  const options: DoctorOptions = {
    ...terminal.optionsFor(device, backups),
    risky,
    onProbe: (done, total) => terminal.progress.show({ phase: "probing", done, total }),
    compile: async (source, { name }) => (await compile(source, { target: name })).program,
  };
  const { findings, failure } = await withPort(device, (port) => doctor(port, options)).finally(() =>
    terminal.progress.hide(),
  );

  const backup = backups.get("memory");
  const restored = !failure || hasId(failure, "board-unchanged");
  const report = { format: REPORT_FORMAT, virtual: device.virtual !== undefined, ...findings };
  const path = out ?? unusedPath(`ichigo-doctor-${findings.firmware}`, ".json");
  if (json) printJson({ ...report, complete: !failure, restored, backup, report: path });
  else printFindings(findings, device.name);
  if (failure) printDiagnostics(failure.diagnostics);
  else printNotice(say(doctorWords.restored));
  if (!restored && backup) printNotice(say(doctorWords.notRestored(printable(backup))));
  writeWhole(path, `${JSON.stringify(report, undefined, 2)}\n`, { replace: false });
  printNotice(say(doctorWords.written(printable(path))));
  printNotice(say(report.virtual ? doctorWords.onlyVirtual : doctorWords.pleaseSend));
  return Number(failure !== undefined || findings.checks.some(({ agrees }) => !agrees));
}
