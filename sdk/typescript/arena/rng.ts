const TWO_TO_THE_32 = 0x1_0000_0000;

/** A small random generator (SFC32) that gives the same numbers natively and in wasm. */
export class Rng {
  private a: number;
  private b: number;
  private c: number;
  private counter = 1;

  /** `seed` is a whole number below 2⁵³. Each `stream` of one seed gives different numbers. */
  constructor(seed: number, stream = 0) {
    this.a = stream;
    this.b = seed | 0;
    this.c = (seed / TWO_TO_THE_32) | 0;
    // Similar seeds take a few rounds to drift apart.
    for (let round = 0; round < 12; round++) this.random();
  }

  /** A number from 0 up to, but not including, 1. */
  random(): number {
    const word = (this.a + this.b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + word) | 0;
    return (word >>> 0) / TWO_TO_THE_32;
  }

  /** A whole number from 0 to `bound` − 1. */
  below(bound: number): number {
    return Math.floor(this.random() * bound);
  }
}
