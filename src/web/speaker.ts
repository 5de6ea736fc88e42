/** A square wave is loud, and a classroom has thirty of them. */
const VOLUME = 0.04;

/** The board's piezo sounder. Browsers allow sound only after a click, so make it in one. */
export class Speaker {
  muted = false;
  readonly #context = new AudioContext();
  readonly #oscillator = new OscillatorNode(this.#context, { type: "square" });
  readonly #gain = new GainNode(this.#context, { gain: 0 });
  #hertz = 0;

  constructor() {
    this.#oscillator.connect(this.#gain).connect(this.#context.destination);
    this.#oscillator.start();
  }

  /** Changes to this tone, or to silence for 0, some seconds from now. */
  sound(tone: number, delay = 0): void {
    const hertz = this.muted ? 0 : Math.min(tone, this.#context.sampleRate / 2);
    if (hertz === this.#hertz) return;
    this.#hertz = hertz;
    const when = this.#context.currentTime + delay;
    this.#gain.gain.cancelScheduledValues(when).setValueAtTime(hertz > 0 ? VOLUME : 0, when);
    if (hertz > 0) this.#oscillator.frequency.setValueAtTime(hertz, when);
  }

  close(): void {
    void this.#context.close();
  }
}
