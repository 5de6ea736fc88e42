/** Says how to read each of the user's variables, in terms of the tree's variables and arrays. */
import type { Binding, Case, Scope, Shape, Store, Term, View } from "../../debugger/debug-build.ts";
import type { Local } from "../front/core.ts";
import type { Pool, Site } from "../front/infer/heap.ts";
import { constantIn, isCallable, literalIn } from "../front/infer/types.ts";
import { ZERO } from "../front/translate/build.ts";
import { fieldColumn, itemColumn, partsOf, storeOf } from "../front/translate/columns.ts";
import type { Frame } from "../front/translate/frame.ts";
import type { Column, Store as Kept } from "../front/translate/storage.ts";
import { type Case as KeptCase, NEVER, number, slotsOf, type Value, withSlots } from "../front/translate/values.ts";
import type { TreeArray, TreeExpression, TreeFunction, TreeRoom, TreeVariable } from "../tree.ts";
import type { Steps } from "./steps.ts";

/** A room stands for its capacity. */
export type Watched =
  | { readonly kind: "variable"; readonly source: TreeVariable; owner?: TreeFunction }
  | { readonly kind: "array" | "address"; readonly source: TreeArray }
  | { readonly kind: "capacity"; readonly source: TreeRoom };

const isUsers = (name: string): boolean => !name.startsWith("(");

export class Description {
  readonly scopes: Scope[];
  readonly stores: Store[] = [];
  /** In the order of the build's `cells`. */
  readonly watched: Watched[] = [];
  readonly #kept: Kept[] = [];
  readonly #main: Frame;

  constructor(steps: Steps) {
    const frames = [...steps.frames.keys()];
    this.#main = frames[0] as Frame;
    this.scopes = frames.map((frame) => {
      const outer = frames.findIndex(({ instance }) => instance === frame.instance.home);
      const locals = new Set([...frame.instance.definition.parameters, ...frame.locals.keys()]);
      return { outer: outer < 0 ? undefined : outer, bindings: [...locals].flatMap((it) => this.#binding(frame, it)) };
    });
    for (const { frame, local, cells } of steps.emptied) {
      const terms = slotsOf(frame.locals.get(local) ?? NEVER).map((slot) => this.#term(slot));
      cells.push(...terms.flatMap((term) => (typeof term === "object" && "cell" in term ? term.cell : [])));
    }
    // Describing a store may find others.
    for (const kept of this.#kept) this.stores.push(this.#store(kept));
  }

  #binding(frame: Frame, local: Local): Binding | [] {
    const place = frame.instance.place;
    const isThis = local.name === "(this)" && local.isRead;
    const { declared, range } = local.scope ?? {
      declared: place,
      range: { from: place, to: { ...place, line: Infinity } },
    };
    if (!isThis && !(local.scope && isUsers(local.name))) return [];
    const value = local.isRead || !local.owner.parameters.includes(local) ? frame.locals.get(local) : undefined;
    const slots = value ? slotsOf(value) : [];
    const view = value && this.#view(value);
    // What inner functions share has no owner in the tree.
    for (const watched of local.isCaptured ? this.watched : []) {
      if (watched.kind === "variable" && slots.some((it) => it.kind === "variable" && it.variable === watched.source))
        watched.owner = frame.tree;
    }
    const isConstant =
      slots.length === 0 && !value?.cases.some((one) => one.kind === "reference" && one.pool.is("written"));
    return { name: isThis ? "this" : local.name, declared, range, isConstant, view };
  }

  #watch(watched: Watched): Term {
    const known = this.watched.findIndex(({ kind, source }) => kind === watched.kind && source === watched.source);
    return { cell: known < 0 ? this.watched.push(watched) - 1 : known };
  }

  #term(slot: TreeExpression): Term {
    if (slot.kind === "constant") return slot.value;
    if (slot.kind === "lookup") return { table: slot.table.values };
    if (slot.kind === "element") return this.#watch({ kind: "array", source: slot.array });
    if (slot.kind === "address") return this.#watch({ kind: "address", source: slot.array });
    if (slot.kind === "capacity") return this.#watch({ kind: "capacity", source: slot.room });
    // Anything else is never told, and so is shown as not set.
    const source = slot.kind === "variable" ? slot.variable : { name: "", owner: undefined };
    return this.#watch({ kind: "variable", source, owner: source.owner });
  }

  #view({ tag, cases }: Value): View {
    return { tag: this.#term(tag), cases: cases.map((one) => this.#case(one)) };
  }

  #case(one: KeptCase): Case {
    switch (one.kind) {
      case "constant": {
        const { atom } = one;
        if (isCallable(atom))
          return { kind: "function", name: atom.kind === "builtin" ? atom.name : atom.definition.name };
        return { kind: "constant", value: literalIn(atom)?.source ?? (atom.value as number) };
      }
      case "wide":
        return { kind: "wide", low: this.#term(one.low), high: this.#term(one.high) };
      case "record": {
        const fields: Shape["fields"] = [...one.fields]
          .filter(([name]) => isUsers(name))
          .map(([name, it]) => [name, this.#view(it)]);
        return { kind: "record", holds: one.pool.kind, fields, makers: makersOf(one.pool, fields) };
      }
      case "text":
        return { kind: "text", writer: one.text.writer?.definition.name, parts: one.parts.map((it) => this.#view(it)) };
      case "reference":
        return { kind: "reference", store: this.#numberOf(storeOf(this.#main, one)), index: this.#term(one.index) };
      default:
        return { kind: one.kind, value: this.#term(one.value) };
    }
  }

  #numberOf(kept: Kept): number {
    return this.#kept.includes(kept) ? this.#kept.indexOf(kept) : this.#kept.push(kept) - 1;
  }

  /** The program may never have asked for a column of constants, so that is made now. */
  #column(make: (frame: Frame) => Column, shape?: Value): View {
    const column = this.#main.capture(() => make(this.#main)).result;
    if (!column) return { tag: 0, cases: [] };
    const slots = column.slots.map(
      (slot): TreeExpression =>
        "values" in slot ? { kind: "lookup", table: slot, index: ZERO } : { kind: "element", array: slot, index: ZERO },
    );
    return this.#view(withSlots(shape ?? column.shape, slots));
  }

  #store(kept: Kept): Store {
    const { pool, room, lengths = [] } = kept;
    const hasItems = pool.kind === "buffer" || pool.is("indexed");
    const isShown = (name: string): boolean =>
      hasItems ? name === "length" : isUsers(name) && !pool.sites.some(({ members }) => members?.(name));
    const names = [...new Set([...pool.fields.keys(), ...(hasItems ? ["length"] : [])])].filter(isShown);
    const fields: Shape["fields"] = names.map((field) => [
      field,
      this.#column((frame) => fieldColumn(frame, kept, field)),
    ]);
    const starts = lengths.map((_, site) => lengths.slice(0, site).reduce((sum, length) => sum + length, 0));
    return {
      holds: pool.kind,
      fields,
      makers: makersOf(pool, fields),
      isFixed: kept.keeping.as === "fixed",
      starts: kept.isEndToEnd ? starts : room ? this.#term({ kind: "capacity", room }) : kept.stride,
      items: hasItems ? this.#items(kept) : undefined,
    };
  }

  #items(kept: Kept): Store["items"] {
    const parts = partsOf(this.#main, kept);
    if (parts) return { as: "parts", store: this.#numberOf(parts) };
    const view = this.#column((frame) => itemColumn(frame, kept), kept.isBits ? number(ZERO) : undefined);
    const [array] = itemColumn(this.#main, kept).slots;
    const kind = kept.pool.sites[0]?.elementKind;
    if (array && !("values" in array) && array.isExposed && kept.pool.kind === "array")
      return { as: kind ?? "Int16Array", address: this.#term({ kind: "address", array }) };
    return { as: kept.isBits ? "bits" : kind === "Int8Array" ? "signed" : "column", view };
  }
}

function makersOf({ kind, sites }: Pool, fields: Shape["fields"]): Shape["makers"] {
  return (kind === "object" ? sites : []).map((site) => {
    const has = fields.map(([name]) => name).filter((name) => site.fields.has(name));
    const constants = has.flatMap((name): [string, unknown][] => {
      const atom = constantIn(site.fields.get(name)?.type);
      return atom && !atom.isBits ? [[name, literalIn(atom)?.source ?? atom.value]] : [];
    });
    return { name: classOf(site), has, constants };
  });
}

function classOf({ origin: { node, instance } }: Site): string {
  const [made] = node.kind === "construct" ? instance.typeOf(node.initialiser) : [];
  return made?.kind === "function" ? made.definition.name : "";
}
