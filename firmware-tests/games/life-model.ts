/** Conway's rule in a world whose edges join. A cell is "O" when alive and "." when dead. */
export function nextGeneration(world: readonly string[]): string[] {
  const alive = (x: number, y: number): number => {
    const row = world.at(y % world.length) ?? "";
    return Number(row.at(x % row.length) === "O");
  };
  const fate = (x: number, y: number): string => {
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => (dx || dy ? alive(x + dx, y + dy) : 0)));
    const count = around.filter(Boolean).length;
    return count === 3 || (count === 2 && alive(x, y)) ? "O" : ".";
  };
  return world.map((row, y) => Array.from(row, (_, x) => fate(x, y)).join(""));
}
