// binutils' objdump must read every instruction form as we meant it.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assemble, type Row } from "./assemble.ts";
import { encode, FORMS, type Form, longConstant } from "./thumb.ts";

const hasObjdump = !spawnSync("arm-none-eabi-objdump", ["--version"]).error;

/** With each branch's target counted from the branch plus 4, as we write it. */
function disassemble(bytes: readonly number[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), "ichigo-thumb-"));
  try {
    writeFileSync(join(folder, "code.bin"), Uint8Array.from(bytes));
    const flags = "-D -z -b binary -m armv6s-m -M force-thumb --adjust-vma=0x1000000 code.bin".split(" ");
    const rows = `${execFileSync("arm-none-eabi-objdump", flags, { cwd: folder })}`.matchAll(
      /^ *(\w+):\t[^\t]*\t(\w+)\S*\t([^\t\n]*)/gm,
    );
    return [...rows].map(([, address, name, operands]) =>
      operands.startsWith("0x")
        ? `${name} ${Number(operands) - Number.parseInt(address, 16) - 4}`
        : `${name} ${operands}`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each operand takes its extremes, and differs from the others. */
function examplesOf({ syntax, bits, scale }: Form): string[] {
  const most = (letter: string): number => 2 ** (bits.split(letter).length - 1) - 1;
  const last = syntax.startsWith("pop") ? "pc" : "lr";
  const operands: Record<string, readonly (string | number)[]> = {
    d: ["r1", "r7", "r4"],
    n: ["r2", "r0", "r7"],
    m: ["r7", "r3", "r0"],
    D: ["r8", "r2", "sp"],
    M: ["r1", "lr", "ip"],
    i: [scale, 2 * scale, most("i") * scale],
    s: [0, (most("s") >> 1) * scale, ~(most("s") >> 1) * scale],
    l: [last, "r0, r2, r7", `r1, r3, r4, r5, r6, ${last}`],
  };
  return [0, 1, 2].map((at) => syntax.replace(/<(\w)>/g, (_, letter) => String(operands[letter][at])));
}

test.skipIf(!hasObjdump)("objdump reads each form as it is written", () => {
  const texts = FORMS.flatMap(examplesOf);
  const bytes = texts.flatMap((text) => encode(text) ?? []).flatMap((half) => [half & 255, half >> 8]);
  expect(disassemble(bytes)).toEqual(texts);
});

test.each(["adds r0, r1, #8", "movs r0, #256", "ldrh r0, [r1, #3]", "ldrb r0, [r1, #32]", "beq 256", "movs r8, r0"])(
  "%s has no encoding",
  (text) => expect(encode(text)).toBeUndefined(),
);

test.skipIf(!hasObjdump)("what is out of reach takes a longer form", () => {
  const filler = Array.from({ length: 600 }, () => "movs r1, r1");
  const rows = assemble(
    ["beq far", "ldr r2, =4660", "adr r3, table", ...filler, "far:", "bx lr"],
    ["table:", ".byte 7"],
  ) as Row[];
  const offsetOf = (label: string) => rows.find(({ text }) => text === `${label}:`)?.offset;
  expect([offsetOf("far"), offsetOf("table")]).toEqual([1218, 1220]);
  // The sum with pc stands at 16, and so adds 20.
  expect(disassemble(rows.flatMap(({ bytes }) => bytes)).slice(0, 9)).toEqual([
    ...["bne 0", "b 1212", "movs r2, #18", "lsls r2, r2, #8", "adds r2, #52"],
    ...["movs r3, #4", "lsls r3, r3, #8", "adds r3, #176", "add r3, pc"],
  ]);
  expect(assemble(["b far", ...filler, ...filler, "far:"])).toBeUndefined();
});

test.each([0, 255, 256, 510, 511, -1, -256, -257, 0x1234, -32768, 0x12345678, -0x12345678, -(2 ** 31)])(
  "%i is built without a pool",
  (value) => {
    const steps: Record<string, (held: number, number: number) => number> = {
      movs: (_, number) => number,
      mvns: (held) => ~held,
      lsls: (held, number) => held << number,
      adds: (held, number) => (held + number) | 0,
    };
    const lines = longConstant("r0", value);
    expect(lines.map(encode)).not.toContain(undefined);
    expect(lines.reduce((held, line) => steps[line.slice(0, 4)](held, Number(line.split("#")[1])), 0)).toBe(value);
  },
);
