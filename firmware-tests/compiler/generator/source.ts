/** A whole program: variables, functions, statements, and output that shows where they ended up. */

import { declaration, rowDeclaration } from "./declarations.ts";
import type { Dice } from "./dice.ts";
import { call, constant, test, unknown, upTo, value } from "./expressions.ts";
import type { Mix } from "./features.ts";
import { type Kit, neededHelpers, openKit } from "./kit.ts";
import { type Callee, Scope, SHORTEST_ARRAY } from "./scope.ts";
import { braces, kitStatement, localKit, statements } from "./statements.ts";

const BOARD_FUNCTIONS =
  `analog beep chr copy dec exit hex i2cRead i2cWrite inputLine led peek play poke print pwm random
  readPin str textLength write writePin writePins`.split(/\s+/);

function functionScope(module: Scope, callee: Callee): { scope: Scope; parameters: string[] } {
  const scope = module.inner();
  scope.returns = callee.returns ? "value" : "nothing";
  return { scope, parameters: Array.from({ length: callee.parameters }, () => scope.declare(scope.fresh("p"))) };
}

function definition(
  { name, returns, takesArray }: Callee,
  parameters: readonly string[],
  body: readonly string[],
): string {
  const list = parameters.map((parameter) => `${parameter}: number`);
  if (takesArray) list.push("given: number[] | Int16Array");
  return `function ${name}(${list.join(", ")}): ${returns ? "number" : "void"} ${braces(body)}`;
}

function signature(module: Scope): Callee {
  return { name: module.fresh("f"), parameters: module.dice.between(0, 3), returns: module.dice.chance(65) };
}

function plainFunction(module: Scope): string {
  const takesArray = module.rows.some(({ kind }) => kind === "array") && module.dice.chance(25);
  const callee = { ...signature(module), takesArray };
  const { scope, parameters } = functionScope(module, callee);
  if (takesArray) scope.rows.push({ name: "given", length: SHORTEST_ARRAY, kind: "array" });
  const body = statements(scope, callee.returns ? 0 : 1, 3);
  if (callee.returns) body.push(`return ${value(scope, 2)};`);
  module.callees.push(callee);
  return definition(callee, parameters, body);
}

/** One function that calls itself, or two that call each other. */
function recursiveFunctions(module: Scope): string[] {
  const { dice } = module;
  const { returns } = signature(module);
  const group = dice.several(1, dice.chance(25) ? 2 : 1, () => ({ ...signature(module), returns }));
  const definitions = group.map((callee, index) => {
    const { scope, parameters } = functionScope(module, callee);
    const depth = scope.fresh("d");
    scope.isRecursive = true;
    scope.readable.push(depth);
    const before = dice.chance(25) ? statements(scope, 1, 1) : [];
    const stop = `if (${depth} <= 0${dice.chance(15) ? ` || ${test(scope, 0)}` : ""})\n  return ${returns ? value(scope, 0) : ""};`;
    const next = { ...group[(index + 1) % group.length], depth: () => `${depth} - ${dice.pick([1, 1, 2])}` };
    scope.callees.push(next);
    const body = statements(scope, 0, 2);
    const again = call(scope, next, 1);
    const operator = dice.pick(["+", "-", "*", "^"]);
    const ending = dice.choose({
      tailCall: [2, () => [`${returns ? "return " : ""}${again};`]],
      callFirst: [2, () => (returns ? [`return ${again} ${operator} ${value(scope, 1)};`] : undefined)],
      callSecond: [2, () => (returns ? [`return ${value(scope, 1)} ${operator} ${again};`] : undefined)],
      callThenMore: [2, () => [`${again};`, ...statements(scope, 1, 1), `return ${returns ? value(scope, 1) : ""};`]],
    });
    return definition(callee, [depth, ...parameters], [...before, stop, ...body, ...ending]);
  });
  const outside = new Scope(module.draft);
  module.callees.push({ ...group[0], depth: () => (dice.chance(30) ? "3" : upTo(outside, 3)) });
  return definitions;
}

/** More variables than there are letters, or nearly, all of them alive to the end. */
function crowd(module: Scope): string[] {
  const { dice } = module;
  module.spend(25);
  return dice.several(
    12,
    29,
    () => `let ${module.declare(module.fresh("v"))}: number = ${dice.chance(85) ? "input()" : "0"};`,
  );
}

/** Most of what is in scope. What is left out may be dead, which gives the optimiser something to remove. */
function report(scope: Scope, isCrowded: boolean): string[] {
  const { dice } = scope;
  const shown = [...new Set(scope.readable), ...scope.texts, ...scope.flags.map((flag) => `+${flag}`)].filter(() =>
    dice.chance(85),
  );
  const arrays = scope.rows.filter(({ kind }) => kind === "array" && dice.chance(80));
  return [
    `print(${shown.join(isCrowded ? ", " : ', " ", ')});`,
    ...arrays.map(({ name }) => `for (const item of ${name}) write(item, " ");`),
  ];
}

/** Only one that is not light, as a rule, or few programs would fit. */
function drawKits(dice: Dice, { hasCore, kits }: Mix): Kit[] {
  if (kits.length === 0 || (hasCore && dice.chance(kits.every(({ isLight }) => isLight) ? 50 : 10))) return [];
  const [first, second] = [dice.pick(kits), dice.pick(kits)];
  return dice.chance(first.isLight || second.isLight ? 50 : 15) ? [first, second] : [first];
}

/** A reduction may put `input()` anywhere. */
function withImport(text: string): string {
  const used = BOARD_FUNCTIONS.filter((name) => new RegExp(`(?<![.\\w])${name}\\(`).test(text));
  return `import { ${["input", ...used].join(", ")} } from "ichigo/board";\n${text}\n`;
}

export function drawSource(dice: Dice, mix: Mix, careless: boolean): string {
  const kits = drawKits(dice, mix);
  const isSmall = kits.some(({ isLight }) => !isLight);
  const module = new Scope({ dice, careless, hasKits: kits.length > 0, room: 0, names: 0, kits: [], helpers: [] });
  const isCrowded = !isSmall && dice.chance(6);
  const lines: string[] = [];
  lines.push(
    ...dice.several(1, isSmall ? 2 : 4, () =>
      declaration(module, dice.chance(70) ? unknown(module) : constant(module)),
    ),
  );
  if (isCrowded) lines.push(...crowd(module));
  lines.push(...dice.several(0, isCrowded || isSmall ? 1 : 2, () => rowDeclaration(module)));
  const closing: string[] = [];
  for (const kit of kits) {
    const opened = dice.chance(80) ? openKit(module, kit) : undefined;
    if (!opened) module.draft.kits.push(kit);
    lines.push(...(opened?.opening ?? []));
    closing.push(...(opened?.closing ?? []));
  }

  const functions = isCrowded || isSmall ? dice.between(0, 1) : dice.pick([0, 0, 1, 1, 2, 3]);
  const recursive = dice.chance(35) ? dice.between(0, functions) : undefined;
  const isLong = !isCrowded && !isSmall && dice.chance(4);
  const room = isLong ? 200 : dice.between(20, isCrowded || isSmall ? 30 : 70);
  for (let index = 0; index < functions; index++) {
    module.draft.room = room / (functions + 1);
    lines.push(...(index === recursive ? recursiveFunctions(module) : [plainFunction(module)]));
  }

  module.draft.room = room / (functions > 0 ? 2 : 1);
  const forKits = () =>
    dice.several(0, module.copies.length > 0 ? dice.pick([1, 2, 3]) : 0, () => kitStatement(module));
  const body = [...forKits(), ...statements(module, isSmall ? 2 : 3, isLong ? 40 : 10), ...forKits()];
  if (module.copies.length > 0) body.push(kitStatement(module));
  body.push(...module.draft.kits.splice(0).map((kit) => localKit(module, kit)));
  for (const callee of module.callees) {
    const calls = lines.concat(body).join().split(`${callee.name}(`).length - 1;
    if (calls > 2 || (calls === 2 && !callee.depth && dice.chance(50))) continue;
    body.push(callee.returns ? `print(${call(module, callee, 0)});` : `${call(module, callee, 0)};`);
  }
  const text = [...lines, ...body, ...report(module, isCrowded), ...closing].join("\n");
  return withImport([...neededHelpers(module.draft.helpers, text), text].join("\n"));
}
