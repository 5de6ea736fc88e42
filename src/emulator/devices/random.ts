export const POWER_ON_SEED = 123456789;

/** Marsaglia's xorshift128, seeded as SRND does. */
export class Random {
  private x = 0;
  private y = 0;
  private z = 0;
  private w = 0;

  constructor(seed: number) {
    this.seed(seed);
  }

  seed(seed: number): void {
    this.x = seed | 0;
    this.y = 362436069;
    this.z = 521288629;
    this.w = 88675123;
  }

  /** RND(limit). It draws a number even when the limit leaves no choice. */
  below(limit: number): number {
    const mixed = this.x ^ (this.x << 11);
    this.x = this.y;
    this.y = this.z;
    this.z = this.w;
    this.w ^= (this.w >>> 19) ^ mixed ^ (mixed >>> 8);
    return limit > 0 ? (this.w >>> 1) % limit : 0;
  }

  skip(count: number): void {
    for (let drawn = 0; drawn < count; drawn++) this.below(0);
  }
}
