import { expect } from '@open-wc/testing';
import { Hasher } from '../../src/core/snapshots/hash.js';

function hashOf(value) {
  const hasher = new Hasher([]);
  hasher.add(value);
  return hasher.toString();
}

describe('the hash of plain data', () => {
  it('is the same for every NaN', () => {
    const nans = new Float64Array(Uint32Array.of(0, 0x7ff80000, 0, 0xfff80000, 7, 0x7ff80000).buffer);
    expect(new Set([0, 1, 2].map((i) => hashOf(nans[i]))).size).to.equal(1);
    expect(hashOf(NaN)).to.not.equal(hashOf(0));
  });

  it('does not depend on the order of keys, even where numbers and text are mixed', () => {
    const keys = [3, 'b', 1, 'a', 2, '10'];
    expect(hashOf(new Set(keys))).to.equal(hashOf(new Set(keys.toReversed())));
    expect(hashOf(new Set(keys))).to.not.equal(hashOf(new Set(keys.slice(1))));
  });
});
