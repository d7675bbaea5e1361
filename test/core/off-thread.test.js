import { expect } from '@open-wc/testing';
import { halve } from './fixtures/halve.js';

describe('runInWorker', () => {
  it('gives each task its own answer, from a worker', async () => {
    expect(await Promise.all([halve([2, 4]), halve([6])])).to.eql([
      { halves: [1, 2], onPage: false },
      { halves: [3], onPage: false },
    ]);
  });

  it('rejects a task that throws or was aborted, and goes on with the next', async () => {
    const unwanted = new AbortController();
    const tasks = [halve([]), halve([2], unwanted.signal), halve([8])];
    unwanted.abort();
    const [failed, aborted, done] = await Promise.allSettled(tasks);
    expect(failed.reason.message).to.equal('nothing to halve');
    expect(aborted.reason.name).to.equal('AbortError');
    expect(done.value).to.eql({ halves: [4], onPage: false });
  });
});
