import { expect, test } from "vitest";
import { trial } from "./trial.ts";

const PROGRAMS = 108;

test(`${PROGRAMS} generated programs do on the board what they do as JavaScript`, () => {
  const verdicts = Array.from({ length: PROGRAMS }, (_, number) => trial(number));
  const failed = verdicts.findIndex(({ kind }) => kind === "mismatch" || kind === "refused");
  if (failed >= 0) expect.fail(trial(failed, { reduces: true }).report);
  expect(verdicts.filter(({ kind }) => kind === "agreed").length).toBeGreaterThan(PROGRAMS * 0.9);
  expect(verdicts.some(({ traps }) => traps > 0)).toBe(true);
});
