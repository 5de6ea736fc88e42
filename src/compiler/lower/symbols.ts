import type { CellArray, Table, Variable } from "../../algebra/expression.ts";
import type { Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { Heap } from "../memory/heap.ts";
import type { TreeArray, TreeFunction, TreeTable, TreeVariable } from "../tree.ts";

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** The intermediate form's counterpart of each thing in the tree, made when first asked for. */
export class Symbols {
  /** In the order first called. It grows as bodies are lowered. */
  readonly routines = new Map<TreeFunction, Routine>();
  readonly heap: Heap;
  readonly #unit: Unit;
  readonly #variables = new Map<TreeVariable, Variable>();
  readonly #results = new Map<TreeFunction, Variable>();
  readonly #arrays = new Map<TreeArray, CellArray>();
  readonly #tables = new Map<TreeTable, Table>();

  constructor(unit: Unit) {
    this.#unit = unit;
    this.heap = new Heap(unit);
  }

  routine(source: TreeFunction): Routine {
    return remembered(this.routines, source, () => {
      const parameters = source.parameters.map((parameter) => this.#named(parameter));
      const frame = parameters.reduce((mask, { bit }) => mask | bit, 0n);
      const { name, place, isNative, charge } = source;
      return { name, place, parameters, frame, blocks: [], isNative, charge };
    });
  }

  variable(source: TreeVariable): Variable {
    const variable = this.#named(source);
    if (source.owner) this.routine(source.owner).frame |= variable.bit;
    return variable;
  }

  result(source: TreeFunction): Variable {
    return remembered(this.#results, source, () => this.#unit.newVariable());
  }

  array(source: TreeArray): CellArray {
    return remembered(this.#arrays, source, () => this.heap.newArray(source));
  }

  table(source: TreeTable): Table {
    return remembered(this.#tables, source, () => this.#unit.tableOf(source.name, source.values, source.place));
  }

  #named(source: TreeVariable): Variable {
    // The front end's own temporaries have names in brackets.
    return remembered(this.#variables, source, () =>
      this.heap.newVariable(source.name.replace(/^\(.*/, ""), source.pointsTo),
    );
  }
}
