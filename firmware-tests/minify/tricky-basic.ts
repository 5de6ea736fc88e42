// Random programs with the idioms that make a listing hard to rewrite. One such idiom can make the minifier leave a
// whole program alone, so each program draws only a few kinds.
import { RandomBasic } from "../random-basic.ts";

const IDIOMS = [
  "faults",
  "algebra",
  "devices",
  "newWords",
  "loops",
  "hiddenElse",
  "selfReading",
  "lineNumbers",
  "endings",
] as const;
type Idiom = (typeof IDIOMS)[number];

const LISTING = 0xc00;

export class TrickyBasic extends RandomBasic {
  readonly #idioms = new Set<Idiom>(this.several(3, () => this.pick(IDIOMS)) as Idiom[]);

  /** True one time in `odds`, if this program has the idiom. */
  #tries(idiom: Idiom, odds: number): boolean {
    return this.#idioms.has(idiom) && this.below(odds) === 0;
  }

  override expression(depth = 2): string {
    const inner = (): string => `(${this.expression(depth - 1)})`;
    const small = (): number => this.pick([0, 1, 2, 3, 4, 7, 8, 15, 16, 32, -1, -2]);
    const letter = this.pick([..."ABC"]);
    if (depth > 0 && this.#tries("faults", 6)) {
      const risky = (): string =>
        this.pick([`${inner()}${this.pick(["/", "%"])}${inner()}`, `[${inner()}]`, `[${letter}-1]`, `9/${letter}`]);
      return this.either(
        risky,
        () => `${risky()}${this.pick(["*0", "&0", " OR 1", " AND 0", "%1", "<-32768"])}`,
        () => `-(${risky()})+${this.pick([risky(), "RND(9)", "INKEY()"])}`,
        () => `${inner()}${this.pick(["<<", ">>"])}${this.pick([`${small()}`, "17", "33", "256", letter, inner()])}`,
        () => `((-${letter}-1)>>${1 + this.below(15)})${this.pick(["<0", ">0", "/2", "&1", "%2", "=-1"])}`,
      );
    }
    if (depth > 0 && this.#tries("algebra", 2)) {
      const term = (): string => this.pick([letter, letter, "K", inner(), "RND(4)", "INKEY()", "[1]", "PEEK(#8CC)"]);
      const compare = (): string => this.pick(["=", "<>", "<", "<=", ">", ">="]);
      return this.either(
        () => this.several(4, () => `${term()}*${small()}`).join(this.pick(["+", "-"])),
        () => `${term()}+${small()}${compare()}${this.pick([term(), `${small()}`])}-${small()}`,
        () => `${letter}<0 OR ${letter}>${this.pick([3, 7, 8])}`,
        () => `${term()}&${small()}${this.pick(["/", "%", ">>", "&", "^"])}${this.pick([1, 2, 4, 8])}`,
        () => `(${term()}${compare()}${small()})${this.pick(["*64-32", "=1", "<>0", "^1", `*${term()}`])}`,
        () => `!(${this.several(3, () => `${term()}${compare()}${small()}`).join(this.pick([" AND ", " OR "]))})`,
        () => `${letter}/${this.pick([2, 9])}*32+${letter}%${this.pick([2, 9])}`,
      );
    }
    if (this.#tries("devices", 4)) {
      return this.pick([
        `IN(${this.below(5)})`,
        "IN()",
        "ANA(2)",
        "BTN(LEFT)",
        "BTN(-1)",
        "SOUND()",
        "SCR(0,1)",
        "TICK()",
      ]);
    }
    return super.expression(depth);
  }

  override simple(): string {
    const value = (): string => this.expression(1);
    if (this.#tries("devices", 2)) {
      return this.either(
        () => `OUT ${1 + this.below(6)},${value()}`,
        () => `${this.pick(["OUT", "LED", "SCROLL"])} ${value()}`,
        () => `BEEP ${5 + this.below(20)},${1 + this.below(4)}`,
        () => `PLAY "${this.pick(["CDE", "T240 O5C8 R D", "$CD", ""])}"`,
        () => this.pick(["PLAY", "TEMPO 200", "WAIT 20", "CLT", "CLV", "CLK", "POKE #700,1:POKE #701,A"]),
      );
    }
    if (this.#tries("newWords", 6)) {
      return this.pick([
        `PWM 2,${value()}`,
        "SRND 5",
        "COPY #700,#708,8",
        "DRAW 1,2,9,9:A=POINT(1,2)",
        "?SIN(A*30);POS()",
        '?LEN("ABC");DEC$(A,4)',
        "LC 70",
        "?LANG()",
        "OK",
        "WS.LED 1",
      ]);
    }
    if (this.#tries("selfReading", 14)) return this.#selfReading();
    if (this.#tries("lineNumbers", 14)) return this.pick(["?LINE()", "GOTO 20+(A&1)*10", "GOTO LINE()+10", "GOTO 25"]);
    if (this.#tries("endings", 10)) return this.pick(["SLEEP", "RESET", "STOP", "NEW", "RUN", "LRUN 1", "END"]);
    return super.simple();
  }

  /** An address in the listing, come by in one of many ways, and a use of it. */
  #selfReading(): string {
    const address = LISTING + this.below(60);
    const [high, low] = [address >> 8, address & 255];
    const [setup, place] = this.pick([
      ["", `${address}`],
      [`S=${address}:`, "S"],
      [`[9]=${address}:`, "[9]"],
      [`S=${high}:`, `S*256+${low}`],
      [`S=${high}:`, `S<<8|${low}`],
      [`S=${address - 100}:S=S+100:`, "S"],
      [`S=${~address}:`, "~S"],
      [`POKE #700,${low},${high}:`, "PEEK(#700)+PEEK(#701)*256"],
      [`POKE #700,${high - 7}:`, `#700+PEEK(#700)*256+${low}`],
      [`POKE #700,${low + 32}:`, "#BE0+PEEK(#700)"],
      [`POKE #700,96:`, `PEEK(#700)*32+${low}`],
      [`POKE #8F0,${low},${high}:`, "S"],
      [`POKE #812,${low},${high}:`, "[9]"],
      ["INPUT S:", `S*40+${low}`],
      ["", `INKEY()*56+${low}`],
      ["", `#BFF+RND(${low + 2})`],
      ["S=#BF0:FOR W=0 TO 39:S=S+1:NEXT:", "S"],
      ["S=0:FOR W=1 TO 7:FOR V=1 TO 4:S=S+110:NEXT:NEXT:", "S"],
      ['S="AB":', `S+${this.pick([0, 1, 9, -9])}`],
    ]);
    return (
      setup +
      this.pick([
        `?PEEK(${place})`,
        `?PEEK(${place})`,
        `?ASC(${place})`,
        `?STR$(${place},6)`,
        `?LEN(${place})`,
        `COPY #700,${place},8:?PEEK(#703)`,
        `POKE ${place},39`,
        `?PEEK(${place}))`,
      ])
    );
  }

  override program(hasLabels: boolean): string[] {
    const lines = super.program(hasLabels).map((line, index, all) => {
      const label = /^@\w+:/.exec(line)?.[0] ?? "";
      const odd = this.#oddLine(all.length, index);
      return odd === undefined ? line : label + odd;
    });
    // The first answer is 77, which a check with common keys would never give.
    if (this.below(4) === 0 && !lines[0]?.startsWith("@")) lines[0] = "INPUT K:IF K<>77 END";
    return lines;
  }

  #oddLine(count: number, index: number): string | undefined {
    const test = (): string => `IF ${this.expression(1)} THEN `;
    const later = (): number => (index + 1 + this.below(count - index)) * 10;
    if (this.#tries("loops", 3)) {
      const counter = this.pick([..."XYW"]);
      const open = `FOR ${counter}=1 TO 3:?${counter};`;
      return this.pick([
        open,
        `${open}:GOSUB ${count * 10 - this.below(3) * 10}:?${counter}:NEXT`,
        `${open}:IF ${counter}=2 ${this.pick(["RETURN", `GOTO ${later()}`])}`,
        `${open}:IF ${counter}<2 NEXT ELSE RETURN`,
        `${open}:RETURN`,
        `${this.simple()}:NEXT`,
        `${test()}NEXT`,
        "NEXT:RETURN",
      ]);
    }
    if (!this.#tries("hiddenElse", 5)) return undefined;
    const hiding = this.pick([":REM ", ":'", ":'\"", ":REM IF ", ":@Z ", ':?"']);
    return `${test()}${this.simple()}${hiding}ELSE ${this.pick([this.simple(), `GOTO ${later()}`])}`;
  }
}
