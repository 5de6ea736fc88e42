// Every report of `ichigo doctor` in this folder, or below it, holds the emulator to what that board answered.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { agree, examineEmulator } from "../src/doctor/examine.ts";
import { findFirmware } from "../src/firmware/firmware.ts";
import { packagePath } from "../src/host/files.ts";

const reports = readdirSync(packagePath("firmware-tests"), { recursive: true })
  .filter((file) => file.endsWith(".json"))
  .map((file) => ({ file, ...JSON.parse(readFileSync(packagePath("firmware-tests", file), "utf8")) }))
  .filter(({ format }) => format === "ichigo-doctor 1");

test("there is a report", () => expect(reports).not.toEqual([]));

describe.each(reports)("$file", ({ firmware, smallScreen, checks }) => {
  test.each(checks)("$id", async (check) => {
    const emulator = await examineEmulator(check, findFirmware(firmware), smallScreen);
    expect(agree(check, check.board, emulator), JSON.stringify({ board: check.board, emulator })).toBe(true);
  });
});
