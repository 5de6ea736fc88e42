import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../../src/host/files.ts";

/** Starts the real command, and gathers what it prints. */
export function ichigo(args, env = {}) {
  const child = spawn(process.execPath, [packagePath("bin", "ichigo.js"), ...args, "--lang", "en"], {
    env: { ...process.env, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  return { child, output, ended };
}

/** `ichigo serve` on a free loopback port, once it has printed its banner. */
export async function serveCommand(...args) {
  const running = ichigo(["serve", ...args, "--host", "127.0.0.1", "--port", "0"]);
  const failed = running.ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  while (!running.output.stdout.includes("Ctrl-C")) await Promise.race([once(running.child.stdout, "data"), failed]);
  const stop = () => {
    running.child.kill();
    return running.ended;
  };
  return { ...running, stop, port: Number(/port (\d+)/.exec(running.output.stdout)[1]) };
}
