import type { Firmware } from "../firmware/firmware.ts";
import { type Arranged, Arrangement } from "./arrangement.ts";
import type { Pieces, Vertex } from "./pieces.ts";

export interface SearchOptions {
  readonly target: Firmware;
  readonly lineLength: number;
  readonly firstNumber: number;
  /** Random trials for each vertex that could matter, after the greedy pass. */
  readonly effort: number;
}

/** Room kept in a first line for its number and a closing GOTO. */
const JUMP_ROOM = 14;
/** Trials times vertices. It bounds the time on a program far past any budget. */
const MOST_WORK = 1_500_000;
/** How many bytes worse a trial may be and still be kept, at the start. It falls to nothing by the end. */
const FIRST_TOLERANCE = 5;

/** Chooses where lines start: greedily first, then by seeded trial and error. Each trial is measured exactly. */
export function searchLines(pieces: Pieces, { target, lineLength, firstNumber, effort }: SearchOptions): Arranged {
  const { vertices } = pieces;
  const arrangement = new Arrangement(pieces, safeHeads(vertices, lineLength), target, lineLength, firstNumber);
  let current = arrangement.measure();
  let best = current;
  let trialsLeft = MOST_WORK / vertices.length;
  const attempt = (move: readonly Vertex[], tolerance: number): void => {
    if (trialsLeft-- <= 0 || move.some(({ isPinned }) => isPinned)) return;
    arrangement.toggle(move);
    const trial = arrangement.measure();
    if (trial.score <= current.score + tolerance) current = trial;
    else arrangement.undo(move);
    if (trial.score < best.score) best = trial;
  };

  const forks = vertices.filter(
    ({ kind, entrances }) => kind === "branch" || entrances.length > 1 || entrances[0]?.kind === "branch",
  );
  for (let before = Infinity; current.score < before; ) {
    before = current.score;
    for (const vertex of vertices.toReversed()) {
      if (arrangement.isHead(vertex) || (vertex.exits.length === 0 && forks.includes(vertex))) attempt([vertex], 0);
    }
  }

  const pick = seededPicker();
  const trials = Math.min(trialsLeft, effort * (forks.length + current.lines.length - 1));
  for (let trial = 0; trial < trials; trial++) {
    const head = pick(current.lines).head;
    const fork = pick(forks.length > 0 ? forks : vertices);
    const moves = [[fork], [head], [fork, nearby(fork, pick)], [head, nearby(head, pick)], [head, pick(vertices)]];
    attempt([...new Set(pick(moves))], FIRST_TOLERANCE * (1 - trial / trials));
  }
  return best;
}

/** Heads with which every line can be written, however the lines are ordered. */
function safeHeads(vertices: readonly Vertex[], lineLength: number): Set<Vertex> {
  const heads = new Set<Vertex>();
  const lengthAfter = new Map<Vertex, number>();
  for (const vertex of vertices) {
    const { entrances, isPinned, kind, exits, pieces } = vertex;
    const own = (pieces[0]?.length ?? 0) + 2;
    const [entrance] = entrances;
    const before = entrance && entrance.kind !== "branch" ? (lengthAfter.get(entrance) ?? Infinity) : Infinity;
    const startsLine = entrances.length > 1 || kind === "branch" || before + own + JUMP_ROOM > lineLength;
    if (isPinned || (startsLine && exits.length > 0)) heads.add(vertex);
    lengthAfter.set(vertex, heads.has(vertex) ? own : before + own);
  }
  return heads;
}

type Picker = <Item>(items: readonly Item[]) => Item;

/** The same program always gets the same trials. */
function seededPicker(): Picker {
  let state = 1;
  return <Item>(items: readonly Item[]): Item => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)] as Item;
  };
}

function nearby(start: Vertex, pick: Picker): Vertex {
  let vertex = start;
  for (let steps = pick([1, 1, 2, 3]); steps > 0; steps--) {
    vertex = pick([...vertex.exits, ...vertex.entrances]) ?? vertex;
  }
  return vertex;
}
