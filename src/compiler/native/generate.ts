/** From the routines of the shared form to the assembly text of them all, with the stack that they need proved. */
import { nativeMessages } from "../../diagnostics/catalogue/native.ts";
import { type Diagnostic, programFailure } from "../../diagnostics/diagnostic.ts";
import { calleesIn, closure } from "../facts/graph.ts";
import type { Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { isRecursive } from "../passes/inline.ts";
import { isLabel } from "./assemble.ts";
import { dropUnneeded, hoistFromLoops, reuseValues, splitRegisters } from "./improve.ts";
import type { Linkage } from "./linkage.ts";
import { copyOf, opsOf, PASSING, type Procedure, type Register, tidy, trafficIn } from "./machine.ts";
import { allocateRegisters, LINK, least } from "./registers.ts";
import {
  addressInto,
  GATE_BYTES,
  type Piece,
  ROOM,
  runtimeFor,
  STACK_BYTES,
  type Surroundings,
  settingBase,
} from "./runtime.ts";
import { select } from "./select.ts";
import { needsOf, spell } from "./spell.ts";

const IP: Register = 12;
/** How many levels of loops give up what is steady in them. More is faster, until the registers run out. */
const HOISTINGS = [0, 1, Infinity];
/** A procedure may grow by a tenth to run a fifth faster. */
const SPEED_WEIGHT = 0.5;
const WORK_PER_OP = 6;

const usesBase = ({ lines }: Piece): boolean => lines.some((line) => line.endsWith(", ip"));
const bytesOf = (lines: readonly string[]): number =>
  lines.reduce((sum, line) => sum + (isLabel(line) ? 0 : /^bl |=/.test(line) ? 4 : 2), 0);
const cyclesOf = (lines: readonly string[]): number =>
  lines.reduce((sum, line) => sum + (line.startsWith("bl ") ? 12 : /^(ldr|str|b)/.test(line) ? 2 : 1), 0);

export interface Generated {
  /** Each with the routine that it was made from, unless it is one of runtime.ts. */
  readonly pieces: readonly (Piece & { readonly routine?: Routine })[];
  readonly warnings: readonly Diagnostic[];
  /** The labels that may run when this one does. */
  reachedFrom(label: string): ReadonlySet<string>;
}

export function generate(unit: Unit, linkage: Linkage, stopping: Pick<Surroundings, "status" | "reasons">): Generated {
  const routines = calleesFirst(unit);
  const { target } = unit;
  const drafts = routines.map((routine) =>
    select(routine, linkage, { base: 0, addsBase: false, changedBy: () => PASSING }),
  );
  const base = chooseBase(drafts);
  const runtime = runtimeFor({ target, base, ...stopping });
  const pieces = new Map<string, Generated["pieces"][number]>(runtime.map((piece) => [piece.label, piece]));
  const recursive = new Set(routines.filter((it) => isRecursive(it, unit)).map((it) => linkage.signatureOf(it).label));
  const needs = new Map([
    ...runtime.map(({ label, needs }) => [label, needs] as const),
    ...drafts.map((it) => [it.label, [...needsOf(it), ...(recursive.has(it.label) ? ["overflow"] : [])]] as const),
  ]);
  const reachedFrom = (label: string): Set<string> => closure([label], (it) => needs.get(it) ?? []);
  const baseUsers = new Set(
    [...runtime.filter(usesBase), ...drafts.filter((it) => opsOf(it).some(({ name }) => name === "address"))].map(
      ({ label }) => label,
    ),
  );
  const needsBase = (label: string): boolean => [...reachedFrom(label)].some((it) => baseUsers.has(it));
  const high = drafts.some(({ label }) => needsBase(label)) ? [LINK] : [IP, LINK];

  for (const [at, routine] of routines.entries()) {
    const { label, isEntry } = linkage.signatureOf(routine);
    const changedBy = (callee: string): Register[] => [
      LINK,
      ...(pieces.get(callee)?.changes ?? [...PASSING, ...high]),
      ...(drafts.some((it) => it.label === callee)
        ? linkage.signatureOf(routines[drafts.findIndex((it) => it.label === callee)] as Routine).returned.keys()
        : []),
    ];
    const manner = {
      base,
      setsBase: isEntry && needsBase(label),
      isGated: isEntry && reachedFrom(label).has("leave"),
      isRecursive: recursive.has(label),
    };
    const tries = [false, true].flatMap((addsBase) => {
      const selected = select(routine, linkage, { base, addsBase, changedBy });
      if (addsBase && !opsOf(selected).some(({ name }) => name === "based")) return [];
      return variantsOf(selected).map((procedure) => {
        unit.spend(opsOf(drafts[at] as Procedure).length * WORK_PER_OP);
        allocateRegisters(procedure, high);
        tidy(procedure);
        const [piece, traffic] = [spell(procedure, manner), trafficIn(procedure)];
        const cycles = [...piece.parts].reduce(
          (sum, [node, lines]) => sum + traffic.through(node) * cyclesOf(lines),
          piece.frame / 2,
        );
        return { piece, cost: bytesOf(piece.lines) * cycles ** SPEED_WEIGHT };
      });
    });
    pieces.set(label, { ...least(tries, ({ cost }) => cost).piece, routine });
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

/** The address to keep in ip: the one from which the others are made in the fewest bytes. */
function chooseBase(drafts: readonly Procedure[]): number {
  const addresses = drafts.flatMap((it) => [
    ...new Set(opsOf(it).flatMap(({ name, number = 0 }) => (name === "address" ? number : []))),
  ]);
  const costOf = (base: number): number =>
    bytesOf([...settingBase(base), ...addresses.flatMap((it) => addressInto("r0", it - base))]);
  return least([...new Set([...addresses, 0])], costOf);
}

/** Which pays depends on how many registers are left, so each is built and measured. */
function variantsOf(selected: Procedure): Procedure[] {
  const variants = new Map<string, Procedure>();
  for (const levels of HOISTINGS) {
    const procedure = copyOf(selected);
    const clean = (keepsConstants: boolean): void => {
      splitRegisters(procedure);
      reuseValues(procedure, keepsConstants);
      dropUnneeded(procedure);
    };
    clean(false);
    clean(false);
    hoistFromLoops(procedure, levels);
    clean(levels > 0);
    dropUnneeded(procedure);
    tidy(procedure);
    variants.set(procedure.nodes.map(({ ops }) => ops.map(({ name }) => name)).join(" "), procedure);
  }
  return [...variants.values()];
}

/** A recursive routine looks at sp before it takes any stack, so what matters is how far the stack grows between looks. */
function proveStack(pieces: ReadonlyMap<string, Generated["pieces"][number]>, recursive: ReadonlySet<string>) {
  const depths = new Map<string, number>();
  const depthOf = (label: string): number => {
    const { frame, needs } = pieces.get(label) as Piece;
    if (!depths.has(label))
      depths.set(label, frame + Math.max(0, ...needs.filter((it) => !recursive.has(it)).map(depthOf)));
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
