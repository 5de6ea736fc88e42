// Method: each kind of file is made at a quarter of the size limit and at the limit, by repeating one awkward piece,
// and read in this process. The figure is the best CPU time of three. Linear time makes the ratio about 4.
import { Failure } from "../src/diagnostics/diagnostic.ts";
import { MAX_FILE_BYTES } from "../src/host/files.ts";
import { readListing } from "../src/listing/read.ts";
import type { Figure } from "./figure.ts";

const KINDS: Record<string, [head: string, piece: string]> = {
  "program lines": ["", '10 ?"ｹﾞｰﾑ"\n20 GOTO10\n'],
  "one long line": ['1 ?"', "ゲーム🍓"],
  "bare numbers": ["", "1\n"],
  "blank lines": ["1 CLS", "\n"],
  "direct commands": ["1 CLS\n", `${"IF1".repeat(60)}\n`],
  "open brackets": ["1 ?", "("],
  "code fences": ["", "```\n1 ?\n```\n"],
  links: ["", "http://a/#1%20? "],
};

function cpuMilliseconds([head, piece]: [string, string], size: number): number {
  const bytes = Buffer.from(head + piece.repeat(Math.floor((size - head.length) / Buffer.byteLength(piece))));
  const once = (): number => {
    const before = process.cpuUsage();
    try {
      readListing(bytes, { file: "large" });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  return Math.min(once(), once(), once());
}

export async function measure(): Promise<Figure[]> {
  return Object.entries(KINDS).map(([name, kind]) => {
    const [quarter, whole] = [cpuMilliseconds(kind, MAX_FILE_BYTES / 4), cpuMilliseconds(kind, MAX_FILE_BYTES)];
    return {
      name: `Reading 1 MB: ${name}`,
      measured: `${whole.toFixed(0)} ms (${(whole / quarter).toFixed(1)}x)`,
      baseline: `${quarter.toFixed(0)} ms for 256 KB`,
      goal: "about 4x",
    };
  });
}
