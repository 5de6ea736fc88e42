import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { runInRealTime } from "../../src/virtual-board/real-time.ts";
import type { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";

// Node cannot make a pseudo-terminal. This names one on stderr, and joins its far end to stdin and stdout.
const BRIDGE = `
import os, pty, select, tty
far, near = pty.openpty()
tty.setraw(near)
os.write(2, os.ttyname(near).encode())
while True:
    for source in select.select([0, far], [], [])[0]:
        data = os.read(source, 4096)
        if not data: raise SystemExit
        os.write(far if source == 0 else 1, data)
`;

export const canMakeTerminal: boolean = spawnSync("python3", ["-c", "import pty, tty"]).status === 0;

/** A new pseudo-terminal with a virtual board at its far end, in real time. */
export async function behindTerminal(virtual: VirtualBoard): Promise<{ path: string; close(): void }> {
  const bridge = spawn("python3", ["-c", BRIDGE]);
  const [path] = await once(bridge.stderr, "data");
  const live = runInRealTime(virtual, (bytes) => bridge.stdin.write(bytes));
  bridge.stdout.on("data", live.write);
  const close = (): void => {
    live.stop();
    bridge.stdout.off("data", live.write);
    bridge.stdin.end();
  };
  return { path: String(path), close };
}
