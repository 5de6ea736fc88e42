/** Each simple statement has a line to itself, so that a trap's line number tells which one it was. */
import { declaration, flagStatement, indexDeclaration, rowDeclaration, TEXTS, textStatement } from "./declarations.ts";
import { address, assignment, at, call, condition, target, test, upTo, value } from "./expressions.ts";
import { type Kit, type Offer, offered, openKit } from "./kit.ts";
import { loop } from "./loops.ts";
import type { Scope } from "./scope.ts";

const DEEPEST_NESTING = 6;

export function braces(lines: readonly (string | undefined)[]): string {
  const body = lines.filter((line) => line !== undefined).join("\n");
  return `{\n${body.replace(/^/gm, "  ")}\n}`;
}

export function statements(scope: Scope, least: number, most: number): string[] {
  const made = scope.dice.several(least, most, (index) =>
    index < least || scope.draft.room > 0 ? [statement(scope)] : [],
  );
  return made.flat();
}

function printPart(scope: Scope): string {
  const { dice } = scope;
  const text = dice.chance(40) && offered(scope, "texts", 2);
  if (text) return text;
  return dice.choose({
    number: [10, () => value(scope, dice.between(0, 2))],
    text: [4, () => JSON.stringify(dice.pick(TEXTS))],
    template: [1, () => `\`<$\{${value(scope, 1)}}>\``],
    // Never a control code, after which INPUT may read another row of the screen.
    character: [1, () => `chr(${upTo(scope, 31, 1, false)} + ${dice.pick([32, 64, 224])})`],
    hexadecimal: [1, () => `hex(${value(scope, 1)}${dice.pick(["", ", 2", ", 4"])})`],
    textVariable: [3, () => dice.recent(scope.texts)],
    boolean: [1, () => (dice.chance(30) ? condition(scope, 1) : undefined)],
    padded: [1, () => (dice.chance(15) ? `dec(${value(scope, 1)}, ${dice.between(1, 7)})` : undefined)],
    eitherText: [1, () => `${condition(scope, 0)} ? "y" : ${JSON.stringify(dice.pick(TEXTS))}`],
  });
}

function output(scope: Scope): string {
  const { dice } = scope;
  return `${dice.chance(70) ? "print" : "write"}(${dice.several(1, 2, () => printPart(scope)).join(", ")});`;
}

/** Leaves the block: `break`, `continue` or `return`. */
function jump(scope: Scope): string | undefined {
  const { dice, returns } = scope;
  if (returns && (scope.jumps.length === 0 || dice.chance(30))) {
    return returns === "value" ? `return ${value(scope, 2)};` : "return;";
  }
  return dice.chance(4) ? "exit();" : dice.recent(scope.jumps);
}

function branch(scope: Scope, ending?: string): string {
  const inner = scope.inner();
  const body = statements(inner, ending ? 0 : 1, 2);
  return braces([...body, ending ?? (scope.dice.chance(15) ? jump(inner) : undefined)]);
}

function ifStatement(scope: Scope): string {
  const { dice } = scope;
  const head = `if (${test(scope, dice.between(0, 2))})`;
  const sharedTail = dice.chance(20) ? simple(scope) : undefined;
  const first = branch(scope, sharedTail);
  if (!sharedTail && dice.chance(50)) return `${head} ${first}`;
  return `${head} ${first} else ${dice.chance(25) ? ifStatement(scope) : branch(scope, sharedTail)}`;
}

/** The shapes that can become arithmetic on a comparison. */
function conditionalUpdate(scope: Scope): string | undefined {
  const { dice } = scope;
  const place = target(scope);
  if (place === undefined) return undefined;
  const update = () => `${place} ${dice.pick(["=", "=", "+=", "-=", "|=", "^="])} ${value(scope, dice.between(0, 1))};`;
  return `if (${test(scope, 1)})\n  ${update()}${dice.chance(40) ? `\nelse\n  ${update()}` : ""}`;
}

function switchStatement(scope: Scope): string {
  const { dice } = scope;
  const subject = dice.chance(70) ? upTo(scope, 3) : value(scope, 1);
  const labels = [...new Set(dice.several(1, 4, () => `case ${dice.between(-1, 4)}:`))];
  if (dice.chance(60)) labels.splice(dice.between(0, labels.length), 0, "default:");
  const cases = labels.map((label) => {
    const inner = scope.inner();
    inner.jumps.push("break;");
    return `${label} ${braces([...statements(inner, 0, 2), dice.chance(70) ? "break;" : undefined])}`;
  });
  return `switch (${subject} as number) ${braces(cases)}`;
}

/** A test that goes one way on some passes of a loop, and the other way on the rest. */
function counterTest(scope: Scope): string {
  const { dice } = scope;
  const head = `if ((${scope.readable.at(-1)} as number) ${dice.pick(["<", ">", "===", "!=="])} ${dice.between(0, 2)})`;
  return `${head} ${branch(scope, dice.chance(40) ? jump(scope) : undefined)}${dice.chance(30) ? ` else ${branch(scope)}` : ""}`;
}

function loopStatement(scope: Scope): string {
  const body = scope.inner();
  const { before, head, first, last, tail = "" } = loop(scope, body);
  const label = scope.fresh("loop");
  body.jumps = [...body.jumps.filter((text) => text.includes(" ")), `break ${label};`, "break;"];
  if (!last) body.jumps.push(`continue ${label};`, "continue;");
  scope.spend(2);
  const opening = scope.dice.chance(25) ? [counterTest(body)] : [];
  const text = braces([first, ...opening, ...statements(body, 1, 3), last]);
  return `${before ? `${before}\n` : ""}${text.includes(`${label};`) ? `${label}: ` : ""}${head} ${text}${tail}`;
}

function labelledBlock(scope: Scope): string {
  const inner = scope.inner();
  const label = scope.fresh("block");
  inner.jumps.push(`break ${label};`);
  return `${label}: ${braces(statements(inner, 2, 3))}`;
}

function pokes(scope: Scope): string {
  const { dice } = scope;
  const start = address(scope);
  const byte = () => (dice.chance(25) ? `peek(${start})` : value(scope, dice.between(0, 1)));
  if (dice.chance(15)) return `copy(${start}, ${address(scope)}, ${upTo(scope, 3)});`;
  if (dice.chance(40)) return `poke(${start}, ${dice.several(1, 3, byte).join(", ")});`;
  return dice.several(1, 3, (offset) => `poke(${start} + ${offset}, ${byte()});`).join("\n");
}

function arrayStatement(scope: Scope): string | undefined {
  const { dice } = scope;
  const array = dice.recent(scope.rows.filter(({ kind }) => kind === "array"));
  if (!array) return undefined;
  if (dice.chance(40)) return `${array.name}.fill(${dice.chance(40) ? "0" : value(scope, 1)});`;
  if (dice.chance(15)) return `${array.name}.fill(${value(scope, 0)}, ${upTo(scope, 3)}, ${upTo(scope, 4)});`;
  const element = () => (dice.chance(30) ? at(array, `${dice.between(0, 3)}`) : value(scope, 1));
  return dice.several(2, 3, (index) => `${at(array, `${index}`)} = ${element()};`).join("\n");
}

function rotation(scope: Scope): string | undefined {
  const [left, right, held] = [target(scope, 0), target(scope, 0), scope.fresh("t")];
  if (left === undefined || right === undefined) return undefined;
  if (scope.dice.chance(40)) return `[${left}, ${right}] = [${right}, ${value(scope, 1)}];`;
  return braces([`const ${held}: number = ${left};`, `${left} = ${right};`, `${right} = ${held};`]);
}

/** Declares nothing, and holds no other statement. */
export function simple(scope: Scope): string {
  const { dice } = scope;
  const fromKit = dice.chance(35) && offered(scope, "statements", 2);
  if (fromKit) return fromKit;
  const callee = dice.recent(scope.callees);
  return dice.choose({
    output: [5, () => output(scope)],
    assignment: [8, () => assignment(scope, dice.between(1, 3))?.concat(";")],
    call: [5, () => callee && `${call(scope, callee, 1)};`],
    pokes: [1, () => pokes(scope)],
    stores: [1, () => arrayStatement(scope)],
    rotation: [1, () => rotation(scope)],
  });
}

/** Surely uses the kits in scope, unlike `statement`, which may. */
export function kitStatement(scope: Scope): string {
  const printed = (offer: Offer) => () => offered(scope, offer, 2)?.replace(/.+/, "print($&);");
  return scope.dice.choose({
    kitStatement: [6, () => offered(scope, "statements", 2) ?? simple(scope)],
    kitValue: [2, printed("values")],
    kitCondition: [1, printed("conditions")],
    kitText: [1, printed("texts")],
  });
}

/** A kit whose variables are made anew on each call or pass. */
export function localKit(outer: Scope, kit: Kit): string {
  const scope = outer.inner();
  const { opening, closing } = openKit(scope, kit);
  return braces([...opening, kitStatement(scope), ...statements(scope, 1, 2), kitStatement(scope), ...closing]);
}

function statement(scope: Scope): string {
  const kit = scope.nesting > 0 && !scope.isRecursive && scope.draft.kits.pop();
  if (kit) return localKit(scope, kit);
  const mayNest = scope.spend(2) && scope.nesting < DEEPEST_NESTING;
  const nested = (make: (scope: Scope) => string | undefined) => () => (mayNest ? make(scope) : undefined);
  return scope.dice.choose({
    plainStatement: [12, () => simple(scope)],
    declaration: [3, () => declaration(scope)],
    indexDeclaration: [1, () => indexDeclaration(scope)],
    flagStatement: [1, () => flagStatement(scope)],
    textStatement: [1, () => (scope.dice.chance(50) ? textStatement(scope) : undefined)],
    localRow: [1, () => (scope.rows.length < 3 && !scope.isRecursive ? rowDeclaration(scope) : undefined)],
    if: [4, nested(ifStatement)],
    conditionalUpdate: [2, nested(conditionalUpdate)],
    conditionalJump: [3, nested(() => jump(scope)?.replace(/^/, `if (${test(scope, 1)})\n  `))],
    loop: [8, nested(loopStatement)],
    switch: [1, nested(switchStatement)],
    block: [1, nested(labelledBlock)],
  });
}
