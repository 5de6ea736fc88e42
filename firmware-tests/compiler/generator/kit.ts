/**
 * A kit is a small grammar: a few variables, and things to do with them. The generator mixes its statements and
 * expressions among the core's, wherever the variables are in scope. In a template:
 *
 * - `@name` is a name of this copy of the kit;
 * - `$name` is one of the kit's `choices` or `rules`, or one of HOLES below;
 * - `«a {b}»` is a template literal.
 *
 * An expansion is bracketed where it needs to be. A condition must not narrow the type of a kit's variable, since
 * other templates will stand under it: a cast prevents that.
 */
import { condition, constant, divisor, upTo, value, variable } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import { simple } from "./statements.ts";

/** One to a line, or a list. */
type Alternatives = string | readonly string[];

/** The rules that the core draws from. A place is a number that can be assigned. */
export type Offer = "statements" | "values" | "conditions" | "texts" | "places";

export interface Kit {
  /** Declarations for the top of the file, one to a line or with its further lines indented. Unused ones are dropped. */
  readonly helpers?: string;
  /** Each is chosen once for a copy of the kit. */
  readonly choices?: Readonly<Record<string, Alternatives>>;
  readonly declare?: string;
  /** Each is chosen anew wherever it stands. The first alternative must not lead back to its rule. */
  readonly rules: Readonly<Partial<Record<Offer | (string & {}), Alternatives>>>;
  /** Prints the variables, at the end of their scope. */
  readonly show?: string;
  /** The first firmware that it can be built for. */
  readonly since?: string;
  /** It takes few bytes and no cells, so the rest of the program need not be cut down, and a recursion may use it. */
  readonly isLight?: boolean;
}

export type Feature = Readonly<Record<string, Kit>>;

/** A kit in a program. */
export interface Copy {
  readonly kit: Kit;
  readonly suffix: string;
  readonly chosen: Readonly<Record<string, string>>;
}

const HOLES: Readonly<Record<string, (scope: Scope, depth: number, careless: boolean) => string>> = {
  value,
  condition,
  constant,
  divisor,
  /** A number whose evaluation does nothing. */
  plain: (scope) => (scope.dice.chance(60) ? variable(scope) : constant(scope)),
  digit: ({ dice }) => `${dice.between(0, 9)}`,
  upTo1: (scope, depth, careless) => upTo(scope, 1, depth, careless),
  upTo2: (scope, depth, careless) => upTo(scope, 2, depth, careless),
  upTo3: (scope, depth, careless) => upTo(scope, 3, depth, careless),
  statement: (scope) => (scope.spend(2) ? simple(scope) : 'write("*");'),
};

/** What one use of a kit takes of the program's room. */
const COST = 3;
/** Below this depth, a rule gives its first alternative. */
const DEEPEST = -3;

function listOf(alternatives: Alternatives): readonly string[] {
  return typeof alternatives === "string" ? alternatives.trim().split(/\s*\n\s*/) : alternatives;
}

function asOperand(text: string): string {
  let outline = text.replace(/"(\\.|[^"])*"/g, "S");
  for (let before = ""; before !== outline; )
    [before, outline] = [outline, outline.replace(/[([{][^()[\]{}]*[)\]}]/g, "G")];
  return /^[-+!~].| /.test(outline) ? `(${text})` : text;
}

function expand(template: string, copy: Copy, scope: Scope, depth: number): string {
  return template
    .replace(/«(.*?)»/g, (_, inside: string) => `\`${inside.replaceAll("{", () => "${")}\``)
    .replace(/([@$])(\w+)/g, (_, sign: string, name: string, at: number, text: string) => {
      if (sign === "@") return name === "int32" ? "@int32" : name + copy.suffix;
      if (name in copy.chosen) return copy.chosen[name];
      // An argument that is out of range is no mistake that a build could trap.
      const isIndex = text[at - 1] === "[" && text[at + 1 + name.length] === "]";
      return (
        HOLES[name]?.(scope, depth - 1, isIndex && scope.draft.careless) ?? expandRule(name, copy, scope, depth - 1)
      );
    });
}

function expandRule(name: string, copy: Copy, scope: Scope, depth: number): string {
  const rule = copy.kit.rules[name];
  if (!rule) throw new Error(`a kit has no rule ${name}`);
  const usable = listOf(rule).filter((template) => depth > 0 || !new RegExp(`\\$${name}\\b`).test(template));
  const text = expand(depth < DEEPEST ? usable[0] : scope.dice.pick(usable), copy, scope, depth);
  return name === "statements" ? text : asOperand(text);
}

/** Something from a kit in scope, if any has the kind. */
export function offered(scope: Scope, offer: Offer, depth: number): string | undefined {
  const copies = scope.copies.filter(({ kit }) => kit.rules[offer] && (kit.isLight || !scope.isRecursive));
  const copy = scope.dice.recent(copies);
  if (!copy) return undefined;
  scope.spend(COST);
  return expandRule(offer, copy, scope, depth);
}

/** Without the indent of the first line, and without empty lines. */
function linesOf(block: string): string[] {
  const indent = /^\n?( *)/.exec(block)?.[1].length;
  return block.split("\n").flatMap((line) => (line.trim() ? line.slice(indent) : []));
}

/** Brings a copy of the kit into scope. Gives the lines that begin and end its use. */
export function openKit(scope: Scope, kit: Kit): { opening: string[]; closing: string[] } {
  const choices = Object.entries(kit.choices ?? {}).map(([name, each]) => [name, scope.dice.pick(listOf(each))]);
  const copy = { kit, suffix: scope.fresh(""), chosen: Object.fromEntries(choices) };
  const written = (block = "", depth = 1) => linesOf(block).map((line) => expand(line, copy, scope, depth));
  const helpers = written(kit.helpers, 2).join("\n");
  if (helpers) scope.draft.helpers.push(...helpers.split(/\n(?=[\w/])/));
  const opening = written(kit.declare);
  scope.copies.push(copy);
  return { opening, closing: written(kit.show) };
}

/** The helpers that the text needs, in their order. */
export function neededHelpers(helpers: readonly string[], text: string): string[] {
  const isNamed = (helper: string) =>
    new RegExp(`\\b${/\b[A-Za-z_]+\d+\b/.exec(helper.replace("@int32", ""))?.[0]}\\b`).test(text);
  const named = helpers.filter(isNamed);
  if (named.length === 0) return [];
  const others = neededHelpers(
    helpers.filter((helper) => !named.includes(helper)),
    named.join("\n"),
  );
  return helpers.filter((helper) => named.includes(helper) || others.includes(helper));
}
