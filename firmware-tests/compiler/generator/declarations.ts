import { condition, constant, literal, upTo, value, variable } from "./expressions.ts";
import { type Row, type Scope, SHORTEST_ARRAY } from "./scope.ts";

/** Among them is what a careless printer would let the board read as BASIC. */
export const TEXTS = [
  "",
  " ",
  "A",
  "no",
  ":",
  ";",
  ",",
  "'",
  '"',
  'a"b',
  "ELSE",
  "IF",
  "-",
  "1",
  "\n",
  "x\n",
  "ｱｲ",
  "♥",
  "\\",
];

export function declaration(scope: Scope, initial = value(scope, scope.dice.between(1, 3))): string {
  const name = scope.fresh("v");
  if (scope.dice.chance(65)) return `let ${scope.declare(name)}: number = ${initial};`;
  scope.readable.push(name);
  return `const ${name}: number = ${initial};`;
}

export function indexDeclaration(scope: Scope): string {
  const [name, initial] = [scope.fresh("k"), upTo(scope, SHORTEST_ARRAY - 1)];
  scope.readable.push(name);
  scope.indexes.push(name);
  return `const ${name}: number = ${initial};`;
}

export function flagStatement(scope: Scope): string {
  const initial = condition(scope, 1);
  const known = scope.dice.recent(scope.flags);
  if (known && scope.dice.chance(50)) return `${known} = ${initial};`;
  const name = scope.fresh("is");
  scope.flags.push(name);
  return `let ${name}: boolean = ${initial};`;
}

export function textStatement(scope: Scope): string {
  const { dice } = scope;
  const text = () => (dice.chance(30) ? dice.recent(scope.texts) : undefined) ?? JSON.stringify(dice.pick(TEXTS));
  const initial = dice.chance(50) ? text() : `${condition(scope, 0)} ? ${text()} : ${text()}`;
  if (scope.texts.length > 0 && dice.chance(70)) return `${dice.pick(scope.texts)} = ${initial};`;
  const name = scope.fresh("text");
  scope.texts.push(name);
  return `let ${name}: string = ${initial};`;
}

/** Its rows are used as arrays are, and which one is meant depends on a variable. */
function gridDeclaration(scope: Scope): string {
  const name = scope.fresh("g");
  for (const row of [`${variable(scope)} & 1`, "1"]) {
    scope.rows.push({ name: `${name}[${row}]`, length: SHORTEST_ARRAY, kind: "array" });
  }
  return `const ${name} = Array.from({ length: 2 }, () => new Int16Array(${SHORTEST_ARRAY}));`;
}

export function rowDeclaration(scope: Scope): string {
  const { dice } = scope;
  if (dice.chance(8)) return gridDeclaration(scope);
  const length = dice.between(SHORTEST_ARRAY, 7);
  const list = (make: () => string) => `[${dice.several(length, length, make).join(", ")}]`;
  const base = dice.pick([0, 0, -3, 30, 250, 1000, 32760, -32768]);
  const letters = () => dice.several(length, length, () => dice.pick([..."09AZaz \"':#~\n"])).join("");
  const [kind, initial] = dice.choose<[Row["kind"], string]>({
    zeros: [3, () => ["array", `new Int16Array(${length})`]],
    knownElements: [1, () => ["array", list(() => constant(scope))]],
    elements: [2, () => ["array", list(() => value(scope, dice.chance(20) ? 1 : 0))]],
    narrowTable: [2, () => ["table", list(() => literal(base + dice.between(0, dice.pick([1, 7, 7]))))]],
    byteTable: [1, () => ["table", list(() => `${dice.between(0, 255)}`)]],
    wideTable: [1, () => ["table", list(() => constant(scope))]],
    string: [1, () => ["string", JSON.stringify(letters())]],
  });
  const name = scope.fresh(kind[0]);
  scope.rows.push({ name, length, kind });
  scope.spend(3);
  return `const ${name}${initial.startsWith("[") ? ": number[]" : ""} = ${initial};`;
}
