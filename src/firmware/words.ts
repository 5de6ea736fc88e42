import type { Availability } from "./traits.ts";

const split = (words: string): string[] => words.trim().split(/\s+/);

/** What the board tries at the start of an expression, in its order. The first match wins. */
export const EXPRESSION_WORDS: readonly string[] = split(`
  && || ~ & ^ >> << * / % MOD + - | == = != <> >< <= < >= > AND OR ! NOT [ ] ( ) " @
  USR( ABS( RND( ASC( INKEY( TICK( SCR( PEEK( POINT( IN( ANA( I2CR( I2CW( BTN( POS( SOUND( VPEEK( LEN(
  FILE() LINE() LEFT RIGHT UP DOWN SPACE FREE() VER( LANG() IOT.IN() SIN( COS( LET IF FOR NEXT`);

/** IchigoCake's commands to its PanCake. Their order is not published, so a longer one is taken to come first. */
export const PANCAKE_WORDS: readonly string[] = split(`
  BPS CIRCLE CLEAR IMAGE LINE MLOAD MPLAY MSCORE OUT RESET SCREATE SFLIP SMOVE SOUND1 SOUND SROTATE SSTART
  STAMP1 STAMPS STAMP SUSER VIDEO WBUF`).map((word) => `PC.${word}`);

/** What it tries everywhere else, in its order. */
export const ALL_WORDS: readonly string[] = [
  ...EXPRESSION_WORDS,
  ...split(`
    GOTO GSB RTN GOSUB RETURN ? LC PRINT LOCATE POKE SCROLL COPY WAIT OUT PWM LED BEEP PLAY TEMPO UART SRND
    CLT CLS CLV CLK CLP CLO CLEAR VIDEO SLEEP INPUT REM DRAW NEW LIST RUN END STOP CONT LOAD LRUN SAVE FILES
    RENUM BPS SWITCH OK HELP RESET ELSE TO STEP THEN ' , KBD DAC IOT.OUT WS.LED CHR$( STR$( DEC$( HEX$( BIN$( ;`),
  ...PANCAKE_WORDS,
];

const ARRIVALS: readonly (readonly [words: string, Availability])[] = [
  // No reference dates these; the oldest public source that has them is 1.4.
  ["&& || MOD ><", { confirmed: "1.4" }],
  ["GSB RTN CONT STOP DEC$( LINE() PWM RESET SRND UART", { since: "1.1" }],
  ["LANG()", { since: "1.1", until: "1.4" }],
  ["COPY CLO LEN( STR$( @", { since: "1.2" }],
  ["SWITCH", { since: "1.2.2" }],
  ["IOT.IN() IOT.OUT", { since: "1.3" }],
  ["SIN( COS( DRAW POINT( POS( WS.LED", { since: "1.4" }],
  ["DAC", { since: "1.5" }],
  ["KBD", { since: "1.5", on: { cake: true } }],
  [PANCAKE_WORDS.join(" "), { until: "1.0", on: { cake: true } }],
];

/** A word that is not here is in every release. */
export const WORD_AVAILABILITY: ReadonlyMap<string, Availability> = new Map(
  ARRIVALS.flatMap(([words, availability]) => split(words).map((word) => [word, availability] as const)),
);
