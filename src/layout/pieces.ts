import { printLine } from "../basic/printer.ts";
import { spellStatement } from "../basic/spelling.ts";
import type { Expression, Statement } from "../basic/syntax.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { canSkip, type FlowNode, linksOf, loopsOpenedBy, nodesFrom } from "./flow.ts";

/** A statement with its length known, so that lines can be measured without printing them. */
export interface Piece {
  readonly statement: Statement;
  readonly origin: number;
  /** With a one-digit line number, if it names one. */
  readonly length: number;
  /** The vertex whose line it names. */
  readonly jumpsTo?: Vertex;
  /** What it saves by ending a line: its closing quote. */
  readonly savedAtEnd: number;
  /** Whether it ends in a letter that might fuse with what follows. */
  readonly mayFuse: boolean;
  readonly joints: Map<Statement, number>;
}

/** A flow node, prepared for the search. */
export interface Vertex {
  readonly index: number;
  readonly kind: FlowNode["kind"];
  /** Its statement. A branch has two, the IF that guards each of its exits; a jump has none. */
  readonly pieces: Piece[];
  /** For each of a branch's IFs, the same test as nested IFs, one for each side of its ANDs. */
  readonly nested: Piece[][];
  readonly exits: Vertex[];
  readonly entrances: Vertex[];
  /** The GOTO that leads here. */
  goto: Piece;
  /** The entry, each door and each subroutine must start a line. */
  isPinned: boolean;
  /** How many FOR loops of its own subroutine are open around it. */
  loops: number;
}

const command = (word: string, ...args: Expression[]): Statement => ({ kind: "command", word, args });
const SOME_LINE: Expression = { kind: "number", value: 1 };

export class Pieces {
  readonly vertices: readonly Vertex[];
  /** Those at which other programs enter. */
  readonly doors: readonly Vertex[];
  readonly else: Piece;
  /** Jumps to the start of its own line, on firmware that has it. */
  readonly cont: Piece | undefined;
  readonly #target: Firmware;

  constructor(entry: FlowNode, doors: readonly FlowNode[], target: Firmware, skipsFaults: boolean) {
    this.#target = target;
    this.else = this.#piece({ kind: "else" }, entry.origin);
    this.cont = target.surelyHasWord("CONT") ? this.#piece(command("CONT"), entry.origin) : undefined;
    const goto = this.#piece(command("GOTO", SOME_LINE), entry.origin);
    const vertexOf = new Map<FlowNode, Vertex>();
    for (const node of nodesFrom(entry, ...doors)) {
      const index = vertexOf.size;
      vertexOf.set(node, {
        index,
        kind: node.kind,
        pieces: [],
        nested: [],
        exits: [],
        entrances: [],
        goto,
        loops: 0,
        isPinned: index === 0 || doors.includes(node),
      });
    }
    for (const [node, vertex] of vertexOf) {
      const links = linksOf(node).map((link) => vertexOf.get(link) as Vertex);
      const callee = node.kind === "call" ? links.pop() : undefined;
      if (callee) callee.isPinned = true;
      vertex.goto = { ...goto, jumpsTo: vertex };
      vertex.pieces.push(...statementsOf(node).map((statement) => this.#piece(statement, node.origin, callee)));
      for (const piece of vertex.pieces) {
        const tests = piece.statement.kind === "if" ? conjunctsOf(piece.statement.condition, skipsFaults) : [];
        const nested = (condition: Expression): Piece => this.#piece({ kind: "if", condition }, node.origin);
        vertex.nested.push(tests.length > 1 ? tests.map(nested) : [piece]);
      }
      vertex.exits.push(...links);
      for (const exit of links) {
        if (exit.index > vertex.index) exit.loops = Math.max(0, vertex.loops + loopsOpenedBy(node));
        exit.entrances.push(vertex);
      }
    }
    this.vertices = [...vertexOf.values()];
    this.doors = doors.map((door) => vertexOf.get(door) as Vertex);
  }

  /** The bytes between two statements: a colon, or nothing after IF and around ELSE unless their letters fuse. */
  joint(first: Piece, second: Piece): number {
    if (first === this.else) return 0;
    if (first.statement.kind !== "if" && second !== this.else) return 1;
    if (!first.mayFuse) return 0;
    let bytes = first.joints.get(second.statement);
    if (bytes === undefined) {
      bytes = Math.min(1, this.#measure([first.statement, second.statement], true) - first.length - second.length);
      first.joints.set(second.statement, bytes);
    }
    return bytes;
  }

  #piece(statement: Statement, origin: number, jumpsTo?: Vertex): Piece {
    const tokens = spellStatement(statement, this.#target);
    const fusesWithin = tokens.some((token, index) => endsInLetter(token) && /^[A-Z]/.test(tokens[index + 1] ?? ""));
    const length = fusesWithin ? this.#measure([statement], true) : tokens.join("").length;
    const last = tokens.at(-1) ?? "";
    const savedAtEnd = last.endsWith('"') ? length - this.#measure([statement], false) : 0;
    return { statement, origin, length, jumpsTo, savedAtEnd, mayFuse: endsInLetter(last), joints: new Map() };
  }

  #measure(statements: readonly Statement[], closeString: boolean): number {
    return printLine(statements, this.#target, { closeString })?.text.length ?? UNPRINTABLE;
  }
}

/** Longer than any line, so that nothing that holds it is chosen. */
const UNPRINTABLE = 1000;

/** A variable or a hex number. */
function endsInLetter(token: string): boolean {
  return /^([A-Z]$|#)/.test(token);
}

/** `IFA=1ANDB=2` is `IFA=1IFB=2`, which is shorter and quicker, if skipping the right side changes nothing. */
function conjunctsOf(condition: Expression, skipsFaults: boolean): Expression[] {
  if (condition.kind !== "binary" || condition.operator !== "AND") return [condition];
  const { left, right } = condition;
  return canSkip(right, skipsFaults) ? [...conjunctsOf(left, skipsFaults), right] : [condition];
}

function statementsOf(node: FlowNode): Statement[] {
  switch (node.kind) {
    case "step":
    case "leave":
      return [node.statement];
    case "branch":
      return [node.condition, node.opposite].flatMap((condition) => (condition ? { kind: "if", condition } : []));
    case "call":
      return [command("GOSUB", SOME_LINE)];
    case "return":
      return [command("RETURN")];
    case "end":
      return [command("END")];
    case "jump":
    case "door":
      return [];
  }
}
