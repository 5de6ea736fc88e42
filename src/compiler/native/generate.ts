/** From the routines of the shared form to the assembly text of them all, with the stack that they need proved. */

import { closure } from "../../basic/graph.ts";
import { nativeMessages } from "../../diagnostics/catalogue/native.ts";
import { type Diagnostic, Failure, programFailure } from "../../diagnostics/diagnostic.ts";
import { calleesIn } from "../facts/graph.ts";
import type { Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { isRecursive } from "../passes/inline.ts";
import { isLabel } from "./assemble.ts";
import { dropUnneeded, hoistFromLoops, reuseValues, splitRegisters } from "./improve.ts";
import type { Linkage } from "./linkage.ts";
import { copyOf, opsOf, PASSING, type Procedure, type Register, tidy, trafficIn } from "./machine.ts";
import { mostLevels } from "./recursion.ts";
import { allocateRegisters, IP, LINK, least } from "./registers.ts";
import {
  addressInto,
  baseInto,
  GATE_BYTES,
  type Piece,
  ROOM,
  runtimeFor,
  STACK_BYTES,
  type Surroundings,
  usesBase,
} from "./runtime.ts";
import { select } from "./select.ts";
import { needsOf, spell } from "./spell.ts";

/** How many levels of loops give up what is steady in them. More is faster, until the registers run out. */
const HOISTINGS = [0, 1, Infinity];
/** A procedure may grow by 3% to run 4% faster. */
const SPEED_WEIGHT = 0.75;
/** Beside BASIC's call of it, a short entry's own cycles hardly count. */
const CALL_CYCLES = 200;
const LEAST_FRAME = 4;
const WORK_PER_OP = 6;

const bytesOf = (lines: readonly string[]): number =>
  lines.reduce((sum, line) => sum + (isLabel(line) ? 0 : line.includes("=") ? 5 : line.startsWith("bl ") ? 4 : 2), 0);
const cyclesOf = (lines: readonly string[]): number =>
  lines.reduce((sum, line) => sum + (line.startsWith("bl ") ? 20 : /^(ldr|str|b)/.test(line) ? 2 : 1), 0);

export interface Generated {
  /** Each with the routine that it was made from, unless it is one of runtime.ts. */
  readonly pieces: readonly (Piece & { readonly routine?: Routine })[];
  readonly warnings: readonly Diagnostic[];
  /** The labels that may run when this one does. */
  reachedFrom(label: string): ReadonlySet<string>;
}

type Stopping = Pick<Surroundings, "status" | "reasons">;

export function generate(unit: Unit, linkage: Linkage, stopping: Stopping): Generated {
  const recursive = unit.routines.filter((it) => isRecursive(it, unit));
  const levels = new Map(recursive.map((it) => [linkage.signatureOf(it).label, mostLevels(it, linkage)]));
  const proved = new Map([...levels].filter(([, most]) => most * LEAST_FRAME <= STACK_BYTES));
  const checked = new Set([...levels.keys()].filter((label) => !proved.has(label)));
  try {
    return generateWith(unit, linkage, stopping, checked, proved);
  } catch (error) {
    // The depth that was proved may be too much for the stack, and yet never be reached.
    if (!(error instanceof Failure) || proved.size === 0) throw error;
    return generateWith(unit, linkage, stopping, new Set(levels.keys()), new Map());
  }
}

/** The `recursive` labels check the stack. The others that call themselves have their most levels in `proved`. */
function generateWith(
  unit: Unit,
  linkage: Linkage,
  stopping: Stopping,
  recursive: ReadonlySet<string>,
  proved: ReadonlyMap<string, number>,
): Generated {
  const routines = calleesFirst(unit);
  const signatures = new Map(routines.map(linkage.signatureOf).map((it) => [it.label, it]));
  // A first selection shows what each needs. The address that an entry always offers is not one of its needs.
  const plain = { base: Number.NaN, addsBase: false, guardsInPlace: false, changedBy: () => PASSING };
  const drafts = routines.map((routine) => select(routine, linkage, plain));
  const base = chooseBase(drafts.flatMap(addressesIn));
  const runtime = runtimeFor({ target: unit.target, base, ...stopping });
  const pieces = new Map<string, Generated["pieces"][number]>(runtime.map((piece) => [piece.label, piece]));
  const draftNeeds = new Map(drafts.map((it) => [it.label, needsOf(it, recursive.has(it.label))]));
  const reachedFrom = (label: string): Set<string> =>
    closure([label], (it) => pieces.get(it)?.needs ?? draftNeeds.get(it) ?? []);
  const hasAddresses = new Set(drafts.filter((it) => addressesIn(it).length > 0).map(({ label }) => label));
  const baseUsersFrom = (label: string): string[] =>
    [...reachedFrom(label)].filter((it) => hasAddresses.has(it) || usesBase(pieces.get(it)?.lines ?? []));
  const high = drafts.some(({ label }) => baseUsersFrom(label).length > 0) ? [LINK] : [IP, LINK];
  const changedBy = (callee: string): Register[] => [
    LINK,
    ...(pieces.get(callee)?.changes ?? [...PASSING, ...high]),
    ...(signatures.get(callee)?.returned.keys() ?? []),
  ];

  for (const routine of routines) {
    const { label, isEntry } = linkage.signatureOf(routine);
    const users = isEntry ? baseUsersFrom(label) : [];
    const manner = {
      base,
      setsBase: users.length > 0,
      lendsBase: users.some((it) => it !== label),
      isGated: isEntry && reachedFrom(label).has("leave"),
      isRecursive: recursive.has(label),
    };
    const styles = [false, true].flatMap((addsBase) =>
      [false, true].map((guardsInPlace) => ({ base, addsBase, guardsInPlace, changedBy })),
    );
    const tries = distinct(distinct(styles.map((style) => select(routine, linkage, style))).flatMap(variantsOf)).map(
      (procedure) => {
        unit.spend(opsOf(procedure).length * WORK_PER_OP);
        allocateRegisters(procedure, high);
        tidy(procedure);
        const [piece, traffic] = [spell(procedure, manner), trafficIn(procedure)];
        const cycles = [...piece.parts].reduce(
          (sum, [node, lines]) => sum + traffic.through(node) * cyclesOf(lines),
          piece.frame / 2,
        );
        return { piece, cost: bytesOf(piece.lines) * (CALL_CYCLES * Number(isEntry) + cycles) ** SPEED_WEIGHT };
      },
    );
    const { piece } = least(tries, ({ cost }) => cost);
    pieces.set(label, { ...piece, frame: piece.frame * (proved.get(label) ?? 1), routine });
  }

  const own = routines.toReversed().map((routine) => pieces.get(linkage.signatureOf(routine).label) as Piece);
  const used = new Set(own.flatMap(({ label }) => [...reachedFrom(label)]));
  const { room, warnings } = proveStack(pieces, recursive);
  const settled = (piece: Piece): Piece => ({ ...piece, lines: withRoom(piece.lines, room) });
  return { pieces: [...own, ...runtime.filter(({ label }) => used.has(label))].map(settled), warnings, reachedFrom };
}

function calleesFirst(unit: Unit): Routine[] {
  const [order, seen] = [[] as Routine[], new Set<Routine>()];
  const visit = (routine: Routine): void => {
    if (seen.has(routine)) return;
    seen.add(routine);
    for (const callee of calleesIn(routine.blocks)) visit(callee);
    order.push(routine);
  };
  for (const entry of calleesIn(unit.main.blocks)) visit(entry);
  return order;
}

const addressesIn = (procedure: Procedure): number[] => [
  ...new Set(
    opsOf(procedure).flatMap(({ name, number = 0 }) => (name === "address" && !Number.isNaN(number) ? number : [])),
  ),
];

/** The address to keep in ip: the one from which the others are made in the fewest bytes. */
function chooseBase(addresses: readonly number[]): number {
  const costOf = (base: number): number =>
    bytesOf([...baseInto("r1", base), ...addresses.flatMap((it) => addressInto("r0", it - base))]);
  return least([...new Set([...addresses, 0])], costOf);
}

const distinct = (procedures: readonly Procedure[]): Procedure[] => [
  ...new Map(procedures.map((it) => [it.nodes.map(({ ops }) => ops.map(({ name }) => name)).join(" "), it])).values(),
];

function clean(procedure: Procedure, keepsConstants: boolean): void {
  splitRegisters(procedure);
  reuseValues(procedure, keepsConstants);
  dropUnneeded(procedure);
}

/** Which pays depends on how many registers are left, so each is built and measured. */
function variantsOf(selected: Procedure): Procedure[] {
  clean(selected, false);
  clean(selected, false);
  return HOISTINGS.map((levels) => {
    const procedure = copyOf(selected);
    hoistFromLoops(procedure, levels);
    clean(procedure, levels > 0);
    dropUnneeded(procedure);
    tidy(procedure);
    return procedure;
  });
}

/** A recursive routine looks at sp before it takes any stack, so what matters is how far the stack grows between looks. */
function proveStack(pieces: ReadonlyMap<string, Generated["pieces"][number]>, recursive: ReadonlySet<string>) {
  const depths = new Map<string, number>();
  const depthOf = (label: string): number => {
    const { frame, needs } = pieces.get(label) as Piece;
    if (!depths.has(label))
      depths.set(label, frame + Math.max(0, ...needs.filter((it) => it !== label && !recursive.has(it)).map(depthOf)));
    return depths.get(label) as number;
  };
  const room = recursive.size > 0 ? STACK_BYTES - GATE_BYTES - Math.max(...[...recursive].map(depthOf)) : 0;
  const warnings: Diagnostic[] = [];
  for (const { label, routine, frame } of pieces.values()) {
    if (!routine) continue;
    const needed = depthOf(label) + (recursive.has(label) ? GATE_BYTES : 0);
    if (needed > STACK_BYTES)
      throw programFailure(nativeMessages["native-stack"](routine.name, needed, STACK_BYTES), routine.place);
    if (!recursive.has(label)) continue;
    const message = nativeMessages["native-recursion"](routine.name, Math.floor(room / frame) + 1);
    warnings.push({ severity: "warning", message, place: routine.place });
  }
  return { room, warnings };
}

/** With no recursion, r8 points straight at the saved registers. */
function withRoom(lines: readonly string[], room: number): string[] {
  if (room > 0) return lines.map((line) => line.replace(ROOM, String(room)));
  const text = lines.filter((line) => !line.includes(ROOM)).join("\n");
  return text.replace("mov r3, sp\nmov r8, r3", "mov r8, sp").split("\n");
}
