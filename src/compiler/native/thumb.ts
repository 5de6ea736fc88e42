/** The ARMv6-M instructions that we use. The back end writes assembly text, and this table alone turns it into bits. */

/** In `bits`, a letter marks the bits of the operand that has that letter in `syntax`. */
export interface Form {
  /** `<d>` is r0 to r7, `<D>` any register, `<i>` a number, `<s>` one with a sign, and `<l>` a list of registers. */
  readonly syntax: string;
  readonly bits: string;
  /** The number is stored divided by this. */
  readonly scale: number;
}

export const CONDITIONS = "eq ne cs cc mi pl vs vc hi ls ge lt gt le".split(" ");
export const REGISTERS = "r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 sl fp ip sp lr pc".split(" ");

const form = (syntax: string, bits: string, scale = 1): Form => ({ syntax, bits: bits.replaceAll(" ", ""), scale });

/** Instructions that differ only in a field, which counts up through their names. A dash is one that we leave out. */
function family(names: string, operands: string, bits: string, scale = 1): Form[] {
  const width = bits.split("*").length - 1;
  const numbered = (number: number): string => bits.replace(/\*+/, number.toString(2).padStart(width, "0"));
  return names.split(" ").flatMap((name, at) => (name === "-" ? [] : form(`${name} ${operands}`, numbered(at), scale)));
}

export const FORMS: readonly Form[] = [
  form("movs <d>, <m>", "00000 00000 mmm ddd"),
  ...family("lsls lsrs asrs", "<d>, <m>, #<i>", "000 ** iiiii mmm ddd"),
  ...family("adds subs", "<d>, <n>, <m>", "000110 * mmm nnn ddd"),
  ...family("adds subs", "<d>, <n>, #<i>", "000111 * iii nnn ddd"),
  ...family("movs cmp adds subs", "<d>, #<i>", "001 ** ddd iiiiiiii"),
  ...family(
    "ands eors lsls lsrs asrs adcs sbcs - tst negs cmp - orrs muls bics mvns",
    "<d>, <m>",
    "010000 **** mmm ddd",
  ),
  ...family("add cmp mov", "<D>, <M>", "010001 ** D MMMM DDD"),
  form("bx <M>", "010001 11 0 MMMM 000"),
  form("ldr <d>, [pc, #<i>]", "01001 ddd iiiiiiii", 4),
  ...family("- strh strb ldrsb ldr ldrh ldrb ldrsh", "<d>, [<n>, <m>]", "0101 *** mmm nnn ddd"),
  ...family("strb ldrb", "<d>, [<n>, #<i>]", "0111 * iiiii nnn ddd"),
  form("ldr <d>, [<n>, #<i>]", "01101 iiiii nnn ddd", 4),
  ...family("strh ldrh", "<d>, [<n>, #<i>]", "1000 * iiiii nnn ddd", 2),
  ...family("str ldr", "<d>, [sp, #<i>]", "1001 * ddd iiiiiiii", 4),
  form("add <d>, pc, #<i>", "10100 ddd iiiiiiii", 4),
  ...family("add sub", "sp, #<i>", "10110000 * iiiiiii", 4),
  ...family("sxth sxtb uxth uxtb", "<d>, <m>", "10110010 ** mmm ddd"),
  ...family("push pop", "{<l>}", "1011 * 10 lllllllll"),
  ...family(CONDITIONS.map((name) => `b${name}`).join(" "), "<s>", "1101 **** ssssssss", 2),
  form("b <s>", "11100 sssssssssss", 2),
  // Within 4 MB, the two J bits are ones.
  form("bl <s>", "11110 sssssssssss 11111 sssssssssss", 2),
];

const OPERANDS: Readonly<Record<string, string>> = { i: "\\d+", s: "-?\\d+", l: "[^}]+" };

const PATTERNS = FORMS.map(({ syntax }) => {
  const named = (_: string, letter: string): string =>
    `(?<${letter}>${OPERANDS[letter] ?? (letter < "a" ? REGISTERS.join("|") : "r[0-7]")})`;
  return new RegExp(`^${syntax.replace(/[[\]{}]/g, "\\$&").replace(/<(\w)>/g, named)}$`);
});

function fieldOf(letter: string, operand: string, scale: number): number {
  if (letter === "i" || letter === "s") return Number(operand) / scale;
  if (letter !== "l") return REGISTERS.indexOf(operand);
  return operand.split(", ").reduce((list, name) => list | (1 << Math.min(8, REGISTERS.indexOf(name))), 0);
}

function fill({ bits, scale }: Form, operands: Record<string, string>): number[] | undefined {
  let filled = bits;
  for (const [letter, operand] of Object.entries(operands)) {
    let width = bits.split(letter).length - 1;
    const value = fieldOf(letter, operand, scale);
    const least = letter === "s" ? -(2 ** (width - 1)) : 0;
    if (!Number.isInteger(value) || value < least || value >= least + 2 ** width) return undefined;
    filled = filled.replaceAll(letter, () => String((value >> --width) & 1));
  }
  return filled.match(/.{16}/g)?.map((half) => Number.parseInt(half, 2));
}

/** An instruction's halfwords, or undefined if there is no such instruction. A branch counts from itself plus 4. */
export function encode(text: string): number[] | undefined {
  for (const [at, pattern] of PATTERNS.entries()) {
    const operands = pattern.exec(text)?.groups;
    if (operands) return fill(FORMS[at] as Form, operands);
  }
  return undefined;
}

export const opposite = (condition: string): string => CONDITIONS[CONDITIONS.indexOf(condition) ^ 1] as string;

/** The two-instruction ways to make a number, or the one. Undefined if it needs more. */
export function shortConstant(register: string, value: number): string[] | undefined {
  const start = (byte: number): string => `movs ${register}, #${byte}`;
  const zeros = 31 - Math.clz32(value & -value);
  if (value >= 0 && value < 256) return [start(value)];
  if (value < 0 && value >= -256) return [start(~value), `mvns ${register}, ${register}`];
  if (value >>> zeros < 256) return [start(value >>> zeros), `lsls ${register}, ${register}, #${zeros}`];
  return value > 0 && value <= 510 ? [start(255), `adds ${register}, #${value - 255}`] : undefined;
}

/** Any number, a byte at a time. */
export function longConstant(register: string, value: number): string[] {
  const shifted = (): string[] => [...longConstant(register, value >> 8), `lsls ${register}, ${register}, #8`];
  return shortConstant(register, value) ?? [...shifted(), `adds ${register}, #${value & 255}`];
}
