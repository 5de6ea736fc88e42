/**
 * What each thing that the firmware does is charged, in units of work. The proportions are estimates. The scale comes
 * from the firmware table, through REFERENCE_PASS.
 */
export const Cost = {
  statement: 24,
  token: 12,
  /** One character of a number, a string, a comment or a space. */
  character: 3,
  /** One entry of the word table, tried and passed over. */
  keyword: 4,
  /** Going down through every level of precedence and back. */
  operand: 40,
  /** The processor has no divide instruction. */
  division: 16,
  /** One line passed over in a search. */
  line: 4,
  /** One character put on the screen. */
  print: 16,
  /** One byte of COPY, or one dot of DRAW. */
  poke: 5,
  /** One byte of a block that is moved or cleared. */
  move: 1,
} as const;

/** The work in one pass of `FOR I=1 TO 10000:A=A+1:NEXT`, the loop whose timings are published. */
const REFERENCE_PASS = 2992;
/** With the video off the same loop was published at 916 ticks against 1,650. */
const VIDEO_OFF_TIME = 916 / 1650;
/** Keeps a time that was computed as a frame's start from rounding into the frame before. */
const SLACK = 1e-5;

/** Modelled time, in seconds, and the video frames that TICK and WAIT count. */
export class Clock {
  /** Work done since `settle`. */
  work = 0;
  now = 0;
  /** How much of the time went by with nothing to do. */
  idle = 0;
  haste = 1;
  readonly linesPerFrame: number;
  private readonly fullSpeed: number;
  private readonly workPerProcessorSecond: number;
  private secondsPerWork: number;
  private framesPerSecond: number;
  /** When frame 0 would have begun, had frames always come at the present rate. */
  private epoch = 0;
  /** The frame at which TICK() was 0. */
  tickOrigin = 0;

  constructor(
    loopPassMs: number,
    readonly frameRate: number,
    speed: number,
  ) {
    this.framesPerSecond = frameRate;
    this.linesPerFrame = frameRate === 50 ? 312 : 261;
    this.fullSpeed = loopPassMs / speed / 1000 / REFERENCE_PASS;
    this.workPerProcessorSecond = (REFERENCE_PASS * 1000) / loopPassMs / VIDEO_OFF_TIME;
    this.secondsPerWork = this.fullSpeed;
  }

  /** Turns the work done into time, and gives the time. */
  settle(): number {
    this.now += this.work * this.secondsPerWork;
    this.work = 0;
    return this.now;
  }

  /** For BASIC that stands in for machine code. Powers of two come back exactly. */
  setHaste(haste: number): void {
    this.settle();
    this.secondsPerWork *= this.haste / haste;
    this.haste = haste;
  }

  waitUntil(time: number): void {
    this.idle += Math.max(0, time - this.settle());
    this.now = Math.max(this.now, time);
  }

  /** Charges what takes this long when the processor has no picture to draw. */
  addProcessorTime(seconds: number): void {
    this.work += seconds * this.workPerProcessorSecond;
  }

  /** Frames since power-on, with the fraction of the present one. */
  get frames(): number {
    return (this.settle() - this.epoch) * this.framesPerSecond + SLACK;
  }

  /** When the `count`th next frame begins. */
  afterFrames(count: number): number {
    return this.epoch + (Math.floor(this.frames) + count) / this.framesPerSecond;
  }

  afterLines(count: number): number {
    return this.settle() + count / this.linesPerFrame / this.framesPerSecond;
  }

  restartTicks(): void {
    this.tickOrigin = Math.floor(this.frames);
  }

  /** Drawing the picture takes much of the processor. With it off, the whole chip may be slowed by `divider`. */
  setVideo(on: boolean, divider = 1): void {
    const frames = this.frames - SLACK;
    this.secondsPerWork = (this.fullSpeed / this.haste) * divider * (on ? 1 : VIDEO_OFF_TIME);
    this.framesPerSecond = this.frameRate / divider;
    this.epoch = this.now - frames / this.framesPerSecond;
  }
}
