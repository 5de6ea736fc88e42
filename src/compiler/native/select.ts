/** Turns a routine of the shared form into a procedure of the machine's. */
import {
  BOARD,
  binary,
  type CellArray,
  constant,
  type Expr,
  type Mask,
  RANDOM,
  type Range,
  type Table,
  type Variable,
  ZERO,
} from "../../algebra/expression.ts";
import { magnitude, NOTHING_KNOWN, rangeOf, within } from "../../algebra/range.ts";
import { fromSum, linear, toSum } from "../../algebra/sum.ts";
import { isConstant } from "../../algebra/walk.ts";
import { type Comparison, isComparison, MIRRORED, OPPOSITE } from "../../basic/comparisons.ts";
import { cellAddress } from "../../firmware/platforms.ts";
import { seamOf } from "../emit/place-arrays.ts";
import { combine } from "../facts/effects.ts";
import { loopHeads, loopsIn, predecessorsIn } from "../facts/graph.ts";
import { State } from "../facts/state.ts";
import { type Block, type Instruction, operandOf, type Routine } from "../ir/instruction.ts";
import { operationsIn } from "../ir/unit.ts";
import { decide, isBareTest } from "../passes/thread-jumps.ts";
import { Arithmetic, log2, numberIn } from "./arithmetic.ts";
import type { Linkage, Signature } from "./linkage.ts";
import { FIRST_VIRTUAL, JUMP, move, type Node, type Op, type Procedure, type Register, tidy } from "./machine.ts";
import { lettersFrom, reachOf } from "./runtime.ts";
import { wideOperationIn } from "./wide.ts";

export interface Style {
  /** The address that ip holds. */
  readonly base: number;
  /** Whether an element near that address is reached by adding ip to its index, which spares a register. */
  readonly addsBase: boolean;
  /** Whether an address that may be out of range is tested in place, and not by a routine. */
  readonly guardsInPlace: boolean;
  /** What a call of each label may change. */
  changedBy(label: string): readonly Register[];
}

type Address = Pick<Op, "from" | "number" | "symbol">;

const CONDITION_OF: Readonly<Record<Comparison, string>> = {
  "=": "eq",
  "<>": "ne",
  "<": "lt",
  "<=": "le",
  ">": "gt",
  ">=": "ge",
};
/** A larger offset in an index may be there to wrap. */
const NEAR = 0x2000;

/** The load for a table's values, and their width. */
export function packingOf({ range }: Table): readonly [load: string, width: number] {
  if (within(range, { min: 0, max: 255 })) return ["ldrb", 1];
  return within(range, { min: -128, max: 127 }) ? ["ldrsb", 1] : ["ldrsh", 2];
}

const newNode = (): Node => ({ ops: [], next: [] });

export function select(routine: Routine, linkage: Linkage, style: Style): Procedure {
  return new Selection(routine, linkage, style).procedure;
}

class Selection extends Arithmetic {
  readonly procedure: Procedure;
  readonly #linkage: Linkage;
  readonly #style: Style;
  readonly #signature: Signature;
  readonly #registers = new Map<Variable, Register>();
  #node: Node = newNode();
  /** What the innermost loop around the current block may change. */
  #changing: Mask = 0n;

  constructor(routine: Routine, linkage: Linkage, style: Style) {
    super();
    this.#linkage = linkage;
    this.#style = style;
    this.#signature = linkage.signatureOf(routine);
    const { label, given, loaded } = this.#signature;
    this.procedure = { label, nodes: [this.#node], registers: FIRST_VIRTUAL };
    const { ranges } = linkage;
    const nodes = new Map(routine.blocks.map((block): [Block, Node] => [block, newNode()]));
    this.known = ranges.enter(routine.blocks[0] as Block) ?? NOTHING_KNOWN;
    // An entry has this at hand as it sets ip.
    if (this.#signature.isEntry) this.#address(style.base);
    for (const [at, variable] of given.entries()) this.#emit(move(this.#registerOf(variable), at));
    for (const variable of loaded) this.#emit(move(this.#registerOf(variable), this.#loadLetter(variable)));

    const [heads, predecessorsOf] = [loopHeads(routine.blocks), predecessorsIn(routine)];
    const nonZeroAtExit = new Map<Block, Mask>();
    const loops = loopsIn(routine).sort((a, b) => a.size - b.size);
    const changes = loops.map((body) => combine(operationsIn(body).map(linkage.effectsOf)).writes);
    nodes.set(routine.blocks[0] as Block, this.#node);
    for (const [block, node] of nodes) {
      this.#node = node;
      this.#changing = changes[loops.findIndex((body) => body.has(block))] ?? 0n;
      let state = ranges.enter(block);
      const [from, ...others] = predecessorsOf(block);
      this.nonZero = from && others.length === 0 ? (nonZeroAtExit.get(from) ?? 0n) | nonZeroOnWay(from, block) : 0n;
      for (const instruction of block.instructions) {
        this.known = state ?? NOTHING_KNOWN;
        this.#instruction(instruction);
        this.nonZero &= ~linkage.effectsOf(instruction).writes;
        if (state && !ranges.step(state, instruction)) state = undefined;
      }
      this.known = state ?? NOTHING_KNOWN;
      nonZeroAtExit.set(block, this.nonZero);
      const [first, second] = block.exit.successors.map((next, way) => {
        // The one way into a loop skips a first test that is sure to pass.
        const [opening, other] = predecessorsOf(next);
        const isWayIn = heads.has(next) && opening === block && isBareTest(next);
        const isOnly =
          isWayIn && !nonZeroAtExit.has(next) && routine.blocks.indexOf(other as Block) >= routine.blocks.indexOf(next);
        const onward = isOnly && state && ranges.along(block, way, state);
        return nodes.get(onward ? decide(next, onward) : next) as Node;
      });
      if (first && second) this.#branch(operandOf(block.exit), first, second);
      else if (first) this.#finish(JUMP, [first]);
      else if (block.exit.kind === "return") this.#return();
      else if (block.instructions.at(-1)?.kind !== "native") this.#emit({ name: "return", to: [], from: [] });
    }
    tidy(this.procedure);
  }

  #emit(op: Op): void {
    this.#node.ops.push(op);
  }

  #finish(op: Op, next: Node[], condition?: string): void {
    this.#emit(op);
    Object.assign(this.#node, { next, condition });
  }

  add(op: Omit<Op, "to">): Register {
    this.#emit({ ...op, to: [this.procedure.registers] });
    return this.procedure.registers++;
  }

  #registerOf(variable: Variable): Register {
    if (!this.#registers.has(variable)) this.#registers.set(variable, this.procedure.registers++);
    return this.#registers.get(variable) as Register;
  }

  #pass(values: readonly Register[]): Register[] {
    for (const [at, value] of values.entries()) this.#emit(move(at, value));
    return values.map((_, at) => at);
  }

  #call(symbol: string, args: readonly Register[], writes: Mask): void {
    this.#emit({ name: "call", symbol, from: this.#pass(args), to: this.#style.changedBy(symbol), writes });
  }

  help(label: string, args: readonly Register[], result: Register): Register {
    this.#call(label, args, label === "poke" ? BOARD : 0n);
    return this.add({ name: "mov", from: [result] });
  }

  #return(): void {
    const { returned, stored, isEntry } = this.#signature;
    for (const variable of stored) this.#storeLetter(variable, this.#registerOf(variable));
    const from = this.#pass(returned.map((variable) => this.#registerOf(variable)));
    this.#emit({ name: "return", to: [], from, symbol: isEntry ? "USR" : undefined });
  }

  #instruction(instruction: Instruction): void {
    const [first, ...rest] = instruction.operands as [Expr, ...Expr[]];
    if (instruction.kind === "assign") {
      const { variable } = instruction;
      if (variable.bit & this.#linkage.inMemory) this.#storeLetter(variable, this.value(first));
      else this.#emit(move(this.#registerOf(variable), this.value(first)));
    } else if (instruction.kind === "store") {
      const { array } = instruction;
      this.#store(array.isBytes ? "strb" : "strh", this.value(rest[0] as Expr), this.#element(array, first), array.bit);
    } else if (instruction.kind === "call") {
      const { label, given, returned } = this.#linkage.signatureOf(instruction.callee);
      const args = given.map((variable) => this.#registerOf(variable));
      this.#call(label, args, this.#linkage.effectsOf(instruction).writes);
      for (const [at, variable] of returned.entries()) this.#emit(move(this.#registerOf(variable), at));
    } else if (instruction.kind === "native") {
      this.#emit({ name: "stop", to: [], from: this.#pass([this.value(first)]) });
    } else if (rest.length > 1 && first.reads & BOARD) {
      // An earlier byte may change what the address was read from.
      const start = this.value(first);
      for (const [at, byte] of rest.entries())
        this.help("poke", [this.op("adds", start, { number: at }), this.value(byte)], 0);
    } else {
      for (const [at, byte] of rest.entries()) {
        const [address, value] = [linear(first, 1, at), this.value(byte)];
        if (this.#isInRam(address)) this.#store("strb", value, this.#byteAt(address), BOARD);
        else if (!this.#style.guardsInPlace) this.help("poke", [this.value(address), value], 0);
        else this.#ifInRam(address, (place) => this.#store("strb", value, place, BOARD));
      }
    }
  }

  protected fetch(expression: Expr): Register {
    if (expression.kind === "variable") {
      const { variable } = expression;
      return variable.bit & this.#linkage.inMemory ? this.#loadLetter(variable) : this.#registerOf(variable);
    }
    if (expression.kind === "element") {
      const { array, index } = expression;
      const address = { ...this.#element(array, index), reads: array.bit };
      return array.isBytes
        ? this.add({ name: "ldrb", ...address })
        : this.#loadCell(address, this.known.rangeOf(array));
    }
    if (expression.kind === "lookup") {
      const [name, width] = packingOf(expression.table);
      const index = this.shift("lsls", this.value(expression.index), width - 1);
      const table = this.add({ name: "table", from: [], symbol: `table${expression.table.id}` });
      // It counts as reading what machine code never writes.
      return this.add({ name, from: [table, index], reads: RANDOM });
    }
    const [x, y] = (expression.kind === "board" ? expression.args : []) as [Expr, Expr?];
    return y ? this.#charAt(x, y) : this.#peek(x);
  }

  #charAt(x: Expr, y: Expr): Register {
    const { memory, screen } = this.#linkage.target.platform;
    const limits = [
      [x, screen.columns],
      [y, screen.rows],
    ] as const;
    const doubts = limits.filter(([value, end]) => !within(rangeOf(value, this.known), { min: 0, max: end - 1 }));
    if (doubts.length > 0 && !this.#style.guardsInPlace) return this.help("char_at", [this.value(x), this.value(y)], 0);
    const result = this.constant(0);
    this.#ifBelow(
      doubts.map(([value, end]) => [this.value(value), end]),
      () => {
        // A row and a column that are in range need no care for wrapping.
        const place =
          doubts.length > 0
            ? {
                from: [
                  this.op("adds", this.op("muls", this.value(y), { number: screen.columns }), this.value(x)),
                  this.#address(memory.screen),
                ],
              }
            : this.#byteAt(binary("+", linear(y, screen.columns, memory.screen), x));
        this.#emit({ name: "ldrb", ...place, to: [result], reads: BOARD });
      },
    );
    return result;
  }

  #peek(address: Expr): Register {
    const { memory } = this.#linkage.target.platform;
    const { min, max } = rangeOf(address, this.known);
    // Keys arrive in memory by themselves.
    const load = { name: "ldrb", reads: BOARD, writes: max < memory.programEnd ? 0n : BOARD };
    if (this.#isInRam(address)) return this.add({ ...load, ...this.#byteAt(address) });
    const mayBeFont = min < memory.writableGlyphs && max >= 0;
    const slowly = (): Register => this.help(mayBeFont ? "peek_any" : "peek", [this.value(address)], 0);
    if (!this.#style.guardsInPlace) return slowly();
    const result = this.procedure.registers++;
    this.#ifInRam(
      address,
      (place) => this.#emit({ ...load, ...place, to: [result] }),
      () => this.#emit(move(result, mayBeFont ? slowly() : this.constant(0))),
    );
    return result;
  }

  #ifInRam(address: Expr, access: (place: Address) => void, otherwise?: () => void): void {
    const { min, max } = reachOf(this.#linkage.target);
    const offset = this.value(linear(address, 1, -min));
    this.#ifBelow([[offset, max - min + 1]], () => access({ from: [offset, this.#address(min)] }), otherwise);
  }

  /** Each value is compared with its limit as a number with no sign. */
  #ifBelow(tests: readonly (readonly [Register, number])[], inside: () => void, otherwise?: () => void): void {
    const [outside, after] = [newNode(), newNode()];
    for (const [value, limit] of tests) {
      const next = newNode();
      this.#finish({ ...this.#cmp(value, limit), symbol: "guard" }, [next, outside], "cc");
      this.#node = next;
    }
    inside();
    if (tests.length === 0) return;
    this.#finish(JUMP, [after]);
    this.#node = outside;
    otherwise?.();
    this.#finish(JUMP, [after]);
    this.#node = after;
  }

  #isInRam(address: Expr): boolean {
    return within(rangeOf(address, this.known), reachOf(this.#linkage.target));
  }

  #address(number: number): Register {
    return this.add({ name: "address", from: [], number });
  }

  #store(name: string, value: Register, address: Address, writes: Mask): void {
    this.#emit({ name, ...address, to: [], from: [value, ...address.from], writes });
  }

  #loadCell(address: Omit<Op, "name" | "to">, { min }: Range): Register {
    if (address.from.length > 1) return this.add({ name: "ldrsh", ...address });
    const cell = this.add({ name: "ldrh", ...address });
    return min < 0 ? this.op("sxth", cell) : cell;
  }

  #letter({ id }: Variable): Address {
    return { from: [this.#address(lettersFrom(this.#linkage.target))], symbol: `v${id}` };
  }

  #loadLetter(variable: Variable): Register {
    return this.#loadCell({ ...this.#letter(variable), reads: variable.bit }, this.known.rangeOf(variable));
  }

  #storeLetter(variable: Variable, value: Register): void {
    this.#store("strh", value, this.#letter(variable), variable.bit);
  }

  #element(array: CellArray, index: Expr): Address {
    const { target, starts } = this.#linkage;
    const [start, seam, { memory }] = [starts.get(array) as number, seamOf(target), target.platform];
    if (array.isBytes) return this.#indexed(cellAddress(start, memory), index, 1);
    // IchigoCake's later cells stand elsewhere in memory.
    const gap = start < seam && start + array.length > seam ? (memory.moreCells - memory.variables) / 2 : 0;
    const skipped = gap ? binary("+", index, linear(binary(">=", index, constant(seam - start)), gap, 0)) : index;
    return this.#indexed(cellAddress(start, memory), skipped, 2);
  }

  #byteAt(address: Expr): Address {
    const { offset } = toSum(address);
    const { screen, writableGlyphs } = this.#linkage.target.platform.memory;
    const anchor = [screen, writableGlyphs, 0].find((it) => Math.abs(offset - it) < 256) ?? offset;
    return Math.abs(anchor) < NEAR
      ? this.#indexed(anchor, linear(address, 1, -anchor), 1)
      : this.#indexed(0, address, 1);
  }

  /** Neighbours share what they can: the address of `anchor`, or their sum with it. */
  #indexed(anchor: number, index: Expr, width: number): Address {
    const { base, addsBase } = this.#style;
    const { terms, offset } = toSum(index);
    const address = anchor + offset * width;
    const reaches = (from: number): boolean =>
      address >= from && address < from + 32 * width && (address - from) % width === 0;
    if (terms.length === 0) {
      const from = [base, anchor].find(reaches) ?? address;
      return { from: [this.#address(from)], number: address - from };
    }
    const isSmall = (value: Expr): boolean => magnitude(rangeOf(value, this.known)) < NEAR;
    const scaled = (value: Expr): Register =>
      isSmall(value) && value.kind === "binary" && value.operator === "*"
        ? this.value(linear(value, width, 0))
        : this.shift("lsls", this.value(value), width - 1);
    // What the innermost loop leaves alone joins the anchor, and so can be worked out before it.
    const [steady, moving] = [false, true].map((moves) =>
      fromSum({ terms: terms.filter(({ value }) => ((value.reads & this.#changing) !== 0n) === moves), offset: 0 }),
    ) as [Expr, Expr];
    if (!addsBase && Math.abs(offset) < NEAR && [steady, moving].every((it) => it.kind !== "constant" && isSmall(it))) {
      const row = this.op("adds", scaled(steady), this.#address(reaches(anchor) ? anchor : address));
      if (offset === 0 || !reaches(anchor)) return { from: [scaled(moving), row] };
      return { from: [this.op("adds", scaled(moving), row)], number: address - anchor };
    }
    const rest = offset === 0 ? index : fromSum({ terms, offset: 0 });
    const window = Math.floor((address - base) / (32 * width)) * 32 * width;
    if (addsBase && Math.abs(window) < 256 && reaches(base + window))
      return {
        from: [this.op("adds", this.op("based", scaled(rest)), { number: window })],
        number: address - base - window,
      };
    if (offset === 0 || !reaches(anchor)) return { from: [scaled(index), this.#address(anchor)] };
    return { from: [this.op("adds", scaled(rest), this.#address(anchor))], number: address - anchor };
  }

  #branch(test: Expr, whenTrue: Node, whenFalse: Node): void {
    const [name = "", first, last] = wideOperationIn(test);
    if (first && last && name in CONDITION_OF) {
      const isTurned = numberIn(first) !== undefined;
      const [left, right, operator] = isTurned
        ? [last, first, MIRRORED[name as Comparison]]
        : [first, last, name as Comparison];
      const comparison = { ...this.#cmp(this.value(left), numberIn(right) ?? right), symbol: "wide" };
      this.#finish(comparison, [whenTrue, whenFalse], CONDITION_OF[operator]);
    } else if (test.kind === "unary" && test.operator === "!") this.#branch(test.operand, whenFalse, whenTrue);
    else if (test.kind === "binary" && (test.operator === "AND" || test.operator === "OR")) {
      const isAnd = test.operator === "AND";
      if (this.#inBand(test.left, test.right, isAnd, isAnd ? [whenTrue, whenFalse] : [whenFalse, whenTrue])) return;
      const [second, before] = [newNode(), this.known];
      this.#branch(test.left, isAnd ? second : whenTrue, isAnd ? whenFalse : second);
      const narrowed = before instanceof State ? before.keeping() : undefined;
      this.known = narrowed?.assume(test.left, isAnd) ? narrowed : before;
      this.#node = second;
      this.#branch(test.right, whenTrue, whenFalse);
      this.known = before;
    } else {
      const [left, operator, right] = comparisonIn(test, true);
      this.#compare(left, operator, right, [whenTrue, whenFalse]);
    }
  }

  /** `x >= 3 && x < 9` is one comparison without signs. */
  #inBand(first: Expr, second: Expr, truth: boolean, next: Node[]): boolean {
    const tests = [comparisonIn(first, truth), comparisonIn(second, truth)];
    const [low, high] = [">", "<"].map((sign) =>
      tests.find(([, operator]) => operator !== "<>" && operator[0] === sign),
    );
    const bound = low && numberIn(low[2]);
    if (!low || !high || bound === undefined || low[0].key !== high[0].key) return false;
    const least = bound + Number(low[1] === ">");
    if (rangeOf(high[2], this.known).min < least || (least !== 0 && high[2].kind !== "constant")) return false;
    const most = numberIn(high[2]);
    const value = this.op("subs", this.value(low[0]), { number: least });
    this.#finish(this.#cmp(value, most === undefined ? high[2] : most - least), next, high[1] === "<" ? "cc" : "ls");
    return true;
  }

  #cmp(first: Register, second: Expr | number): Op {
    if (typeof second !== "number") return { name: "cmp", to: [], from: [first, this.value(second)] };
    if (second >> 8 === 0) return { name: "cmp", to: [], from: [first], number: second };
    return { name: "cmp", to: [], from: [first, this.constant(second)] };
  }

  #compare(left: Expr, operator: Comparison, right: Expr, next: Node[]): void {
    const number = numberIn(right);
    const bits = number === 0 && /^(=|<>)$/.test(operator) ? maskIn(left) : undefined;
    const compare = (value: Register, to: Expr | number, how = operator): void =>
      this.#finish(this.#cmp(value, to), next, CONDITION_OF[how]);
    if (bits) {
      const [value, mask] = [this.value(bits[0]), numberIn(bits[1])];
      const [single, low] = [log2(mask), log2((mask ?? -1) + 1)];
      if (single !== undefined) compare(this.shift("lsls", value, 31 - single), 0, operator === "=" ? ">=" : "<");
      else if (low) compare(this.shift("lsls", value, 32 - low), 0);
      else this.#finish({ name: "tst", to: [], from: [value, this.value(bits[1])] }, next, CONDITION_OF[operator]);
    } else if (number === undefined) compare(this.value(left), right);
    else if ((number === 256 || number === 1) && (operator === "<" || operator === ">="))
      compare(this.value(left), number - 1, operator === "<" ? "<=" : ">");
    else if (number === -1 && (operator === ">" || operator === "<="))
      compare(this.value(left), 0, operator === ">" ? ">=" : "<");
    else if (number < 0 && number > -256) compare(this.difference(left, right), 0);
    else compare(this.value(left), number);
  }
}

/** What holds when the test has this truth, with any constant on the right. */
function comparisonIn(test: Expr, truth: boolean): [Expr, Comparison, Expr] {
  if (test.kind !== "binary" || !isComparison(test.operator)) return [test, truth ? "<>" : "=", ZERO];
  const operator = truth ? test.operator : OPPOSITE[test.operator];
  return test.left.kind === "constant"
    ? [test.right, MIRRORED[operator], test.left]
    : [test.left, operator, test.right];
}

function nonZeroOnWay({ exit }: Block, to: Block): Mask {
  const shownBy = (test: Expr, truth: boolean): Mask => {
    if (test.kind === "unary" && test.operator === "!") return shownBy(test.operand, !truth);
    if (test.kind === "binary" && test.operator === (truth ? "AND" : "OR"))
      return shownBy(test.left, truth) | shownBy(test.right, truth);
    const [left, operator, right] = comparisonIn(test, truth);
    return left.kind === "variable" && operator === "<>" && isConstant(right, 0) ? left.reads : 0n;
  };
  return exit.kind === "branch" ? shownBy(operandOf(exit), exit.successors[0] === to) : 0n;
}

/** The value and the mask, if the expression is 0 exactly when they have no bit in common. */
function maskIn(value: Expr): [Expr, Expr] | undefined {
  if (value.kind !== "binary") return undefined;
  const { operator, left, right } = value;
  if (operator === "%" && log2(numberIn(right))) return [left, linear(right, 1, -1)];
  if (operator !== "&" || isConstant(right, 0)) return undefined;
  return left.kind === "constant" ? [right, left] : [left, right];
}
