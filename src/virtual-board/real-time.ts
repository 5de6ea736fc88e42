import type { VirtualBoard } from "./virtual-board.ts";

interface LiveBoard {
  write(bytes: Uint8Array): void;
  stop(): void;
}

const TICK_MS = 2;

/** Keeps a virtual board in step with the wall clock, to stand behind a mock port, a pseudo-terminal or a terminal. */
export function runInRealTime(virtual: VirtualBoard, onBytes: (bytes: Uint8Array) => void): LiveBoard {
  const origin = performance.now() - virtual.clock.now();
  const catchUp = (): void => {
    const now = performance.now() - origin;
    while (virtual.clock.now() < now) {
      const bytes = virtual.read(now - virtual.clock.now() + Number.EPSILON * now);
      if (bytes.length > 0) onBytes(bytes);
    }
  };
  const timer = setInterval(catchUp, TICK_MS);
  return {
    write(bytes) {
      catchUp();
      virtual.write(bytes);
    },
    stop: () => clearInterval(timer),
  };
}
