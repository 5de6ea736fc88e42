// Debian's gcc-arm-none-eabi, as a judge of the emulated processor.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const hasGcc = !spawnSync("arm-none-eabi-gcc", ["--version"]).error;

export const GCC_FLAGS = "-mcpu=cortex-m0 -mthumb -fpie -fwrapv -ffreestanding -ffunction-sections -nostdlib".split(
  " ",
);

const LAYOUT = "SECTIONS { .text : { *(.text.entry) *(.text*) *(.rodata*) } /DISCARD/ : { *(.ARM.exidx*) } }";

/** Thumb code that starts with the function `entry`, and runs at any address that is a multiple of 4. */
export function buildWithGcc(source: string, optimisation = "-Os", more: readonly string[] = []): Uint8Array {
  const cwd = mkdtempSync(join(tmpdir(), "ichigo-gcc-"));
  try {
    writeFileSync(join(cwd, "code.c"), source);
    writeFileSync(join(cwd, "code.ld"), LAYOUT);
    const words = [...GCC_FLAGS, "-T", "code.ld", optimisation, "code.c", ...more, "-lgcc", "-o", "code.elf"];
    execFileSync("arm-none-eabi-gcc", words, { cwd });
    execFileSync("arm-none-eabi-objcopy", ["-O", "binary", "-j", ".text", "code.elf", "code.bin"], { cwd });
    return readFileSync(join(cwd, "code.bin"));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
