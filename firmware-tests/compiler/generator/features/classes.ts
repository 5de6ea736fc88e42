/** Classes, with several instances that are passed about. */
import type { Feature } from "../kit.ts";

export const classes: Feature = {
  methods: {
    helpers: `
      class @Tank {
        used = $digit;
        private spilt: number;
        constructor(readonly name: string, public level: number, private readonly most = 9) { this.spilt = level - most; }
        add(n = 1): this { this.level += n; this.used++; return this; }
        pour(into: @Tank): number { into.level += this.level; this.level = 0; return into.level; }
        room(): number { return this.most - this.level + this.spilt; }
        twin(): @Tank { return new @Tank("twin", this.level, this.room()); }
        fuller(other: @Tank): @Tank { return other.level > this.level ? other : this; }
      }`,
    declare: `
      const @a = new @Tank("A", $value);
      const @b = new @Tank("B", $digit, $plain);
      let @c: @Tank = $condition ? @a : @b;`,
    rules: {
      held: ["@a", "@b", "@c"],
      any: ["$held", "$held", "$any.add($value)", "$any.fuller($any)", "$held.twin()", 'new @Tank("new", $value)'],
      places: ["$held.level", "$held.used"],
      values: ["$any.level", "$any.room()", "$held.pour($held)"],
      conditions: "$held === $held",
      texts: "$any.name",
      statements: `
        $held.add();
        $held.add($value).add($plain);
        @c = $any;
        for (const tank of [@a, @b]) tank.pour(@c);
        for (let i = 0; i < 3; i++) { const tank = new @Tank("loop", i); if ($condition) @c = tank; tank.add(2); }`,
    },
    show: 'for (const tank of [@a, @b, @c]) print(tank.name, tank.add().used, " ", tank.room());',
  },

  accessors: {
    helpers: `
      class @Dial {
        #turn = $digit;
        reads = 0;
        constructor(private limit: number) {}
        get turn(): number { this.reads++; return this.#turn; }
        set turn(to: number) { this.#turn = Math.min(to, this.limit); write("="); }
        get isFull(): boolean { return this.#turn === this.limit; }
        get word(): string { return this.isFull ? "full" : "not"; }
      }`,
    declare: `
      const @dials = [new @Dial($value), new @Dial(7)];
      const @meter = { raw: $plain as number, get half(): number { return this.raw / 2; }, bump(n: number): void { this.raw += n; } };`,
    rules: {
      dial: ["@dials[0]", "@dials[$upTo1]"],
      places: ["$dial.turn", "$dial.turn", "@meter.raw"],
      values: ["$dial.turn", "$dial.turn = $value", "$dial.turn++", "@meter.half"],
      conditions: "$dial.isFull",
      texts: "$dial.word",
      statements: [
        "$dial.turn += $value;",
        "$dial.turn ||= $plain;",
        "@meter.bump($value);",
        "{ const { turn, reads } = $dial; print(turn, reads); }",
      ],
    },
    show: 'for (const dial of @dials) print(dial.turn, " ", dial.reads, " ", @meter.raw);',
  },

  statics: {
    helpers: `
      class @Ticket {
        static made = $digit;
        static readonly STEP = 3;
        readonly id = @Ticket.made += @Ticket.STEP;
        marks = [0, this.id];
        static issue(mark: number): @Ticket { const ticket = new @Ticket(); ticket.marks[0] = mark; return ticket; }
        static get next(): number { return this.made + this.STEP; }
        total(): number { let sum = 0; this.marks.forEach((mark) => { sum += mark + this.id; }); return sum; }
      }`,
    declare: `
      const @a = new @Ticket();
      let @b = @Ticket.issue($value);`,
    rules: {
      held: ["@a", "@b"],
      any: ["$held", "new @Ticket()", "@Ticket.issue($value)"],
      places: ["@Ticket.made", "$held.marks[$upTo1]"],
      values: ["@Ticket.next", "@Ticket.made", "$any.id", "$any.total()"],
      statements: ["@b = $any;", "new @Ticket();", "$places += $value;"],
    },
    show: 'print(@Ticket.made, " ", @a.total(), " ", @b.total());',
  },

  inheritance: {
    helpers: `
      abstract class @Beast {
        hp = $digit;
        constructor(protected power: number) {}
        abstract get name(): string;
        hit(): number { return this.power; }
        strike(other: @Beast): void { other.hp -= this.hit(); write(this.name); }
      }
      class @Rat extends @Beast { get name(): string { return "rat"; } }
      class @Bat extends @Beast {
        override hp = 20;
        constructor(power: number, public wings = 2) { super(power + 1); }
        get name(): string { return "bat"; }
        override hit(): number { return super.hit() * this.wings++; }
      }
      class @King extends @Bat { override hit(): number { return super.hit() + this.hp; } }`,
    declare: `
      const @bat = new @Bat($value);
      const @den: @Beast[] = [new @Rat($plain), @bat];`,
    rules: {
      held: ["@den[$upTo1]", "@den[$upTo1]", "@bat"],
      any: ["$held", "new @Rat($value)", "new @Bat($plain, $digit)", "new @King($plain)"],
      places: ["$held.hp", "@bat.wings"],
      values: ["$any.hit()", "$any.hp"],
      conditions: "($held as @Beast) instanceof @Bat",
      texts: "$any.name",
      statements: ["$held.strike($held);", "@den[$upTo1] = $any;", "for (const beast of @den) beast.strike(@bat);"],
    },
    show: 'for (const beast of @den) print(beast.name, beast.hp, " ", beast.hit(), " ", @bat.wings);',
  },
};
