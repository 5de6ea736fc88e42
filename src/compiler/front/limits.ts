/** Bounds on a source, far above what fits a board, that keep a refusal quick and the stack shallow. */
export const LIMITS = {
  files: 100,
  characters: 500_000,
  syntaxNodes: 40_000,
  nesting: 250,
  /** Elements of one array, or bytes of one string. */
  elements: 4096,
  /** Copies of one function, each for other arrays, strings or functions as its arguments. */
  versions: 100,
  /** Expressions and variables made, over all passes. */
  work: 500_000,
  /** Refusals shown by one run. */
  refusals: 20,
} as const;
