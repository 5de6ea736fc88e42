/** A place in a built program. `slot` is set in one that has parts. */
interface Spot {
  readonly line: number;
  readonly offset: number;
  readonly slot?: number;
}

/** The mapping of the statement that holds a place. They must be in order of line and offset. */
export function mappingAt<Mapping extends Spot>(
  mappings: readonly Mapping[],
  { line, offset, slot }: Spot,
): Mapping | undefined {
  return mappings.findLast((it) => (it.slot ?? slot) === slot && it.line === line && it.offset <= offset);
}
