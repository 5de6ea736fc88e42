import { expect, onTestFinished, test, vi } from "vitest";
import { fulfil, Thread } from "./thread.ts";

test("a worker that is stuck, unwanted or at fault is replaced, and the next job is answered", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const jobs = { echo: async (value) => value, hang: () => new Promise(() => {}), fail: async () => null.field };
  let ended = 0;
  const thread = new Thread((hear) => ({
    postMessage(order) {
      hear("started");
      void fulfil(jobs, order).then(hear);
    },
    terminate: () => ended++,
  }));
  const ask = (...order) => thread.ask(...order).catch(({ diagnostics }) => diagnostics[0].message.id);
  const signal = { aborted: false };
  const answers = [
    ask("hang", [], signal),
    ask("echo", [1], signal),
    ask("hang", []),
    ask("fail", []),
    ask("echo", [2]),
  ];
  await vi.advanceTimersByTimeAsync(1000);
  signal.aborted = true;
  await vi.advanceTimersByTimeAsync(65_000);
  expect(await Promise.all(answers)).toEqual(["interrupted", "interrupted", "check-abandoned", "internal-error", 2]);
  expect(ended).toBe(3);
});
