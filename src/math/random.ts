const GOLDEN_STEP = 0x9e3779b9;

/** Hashes a 32-bit word, so that every input bit affects every output bit. */
export function mixBits(word: number): number {
  let bits = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** A seeded random number generator (SplitMix32). Its whole state is one number, so a snapshot can hold it. */
export class Random {
  state: number;

  constructor(seed: number) {
    this.state = mixBits(seed);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + GOLDEN_STEP) >>> 0;
    return mixBits(this.state) / 0x1_0000_0000;
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.next();
  }
}

/** Picks a random index, given cumulative weights. */
export function weightedIndex(totals: ArrayLike<number>, random: Random): number {
  const wanted = random.next() * totals[totals.length - 1];
  let [low, high] = [0, totals.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle] > wanted) high = middle;
    else low = middle + 1;
  }
  return low;
}
