import { expect } from '@open-wc/testing';
import { LazyPart } from '../../src/core/loading/lazy-part.js';
import { expectWarnings, listen, mount, nextTask, stageOf } from '../support/page.js';

/** A part whose downloads the test ends. */
function slowPart() {
  const downloads = [];
  const part = new LazyPart('the code for <x-y>', () => {
    downloads.push(Promise.withResolvers());
    return downloads.at(-1).promise;
  });
  return { part, downloads };
}

describe('a lazy part', () => {
  it('is downloaded once, on first need, and counts in settled and in the progress', async () => {
    const stage = await stageOf();
    const progress = listen(stage, 'stage-progress');
    const { part, downloads } = slowPart();
    const seen = [];
    expect([part.value, downloads.length]).to.eql([null, 0]);
    for (const name of ['a', 'b']) expect(part.want(stage.runtime, () => seen.push(name))).to.equal(null);
    void stage.settled.then(() => seen.push('settled'));
    await nextTask();
    expect(stage.step(2)).to.equal(2);
    downloads[0].resolve({ answer: 42 });
    await nextTask();
    expect(seen).to.eql(['a', 'b', 'settled']);
    expect(progress.details).to.eql([{ loaded: 1, total: 1 }]);
    expect([part.want(stage.runtime), downloads.length]).to.eql([{ answer: 42 }, 1]);
  });

  it('blocks only the stage whose simulation needs it', async () => {
    const [stage, other] = [await stageOf(), await stageOf()];
    const { part, downloads } = slowPart();
    part.need(stage.runtime);
    part.want(other.runtime);
    expect([stage.step(), other.step()]).to.eql([0, 1]);
    downloads[0].resolve({});
    await stage.settled;
    expect(stage.step()).to.equal(1);
  });

  it('blocks nothing when it is inlined', async () => {
    const stage = await stageOf();
    const part = new LazyPart('the code for <x-y>', () => ({ answer: 42 }));
    expect([part.need(stage.runtime), stage.step()]).to.eql([{ answer: 42 }, 1]);
  });

  it('is one problem when it fails, and the next stage tries again', async () => {
    const stage = await stageOf();
    const { part, downloads } = slowPart();
    part.want(stage.runtime, () => expect.fail('it did not arrive'));
    downloads[0].reject(new Error('the network is down'));
    await stage.settled;
    expectWarnings('<hybrid-stage>: the code for <x-y> could not be loaded: the network is down.');
    expect([part.need(stage.runtime), stage.step(), downloads.length]).to.eql([null, 1, 1]);
    part.want((await stageOf()).runtime);
    expect(downloads).to.have.length(2);
  });

  it('keeps a stage that needs it from starting when it fails', async () => {
    const stage = mount('<hybrid-stage manual></hybrid-stage>').firstElementChild;
    const { part, downloads } = slowPart();
    part.need(stage.runtime);
    downloads[0].reject(new Error('the network is down'));
    expect(await stage.ready.catch((error) => error.message)).to.contain('<x-y> could not be loaded');
    expectWarnings('the network is down');
  });

  it('does not notify a removed stage, or block it when it is added again', async () => {
    const stage = await stageOf();
    const holder = stage.parentElement;
    const { part, downloads } = slowPart();
    let told = false;
    part.need(stage.runtime, () => (told = true));
    stage.remove();
    await nextTask();
    holder.append(stage);
    await stage.ready;
    downloads[0].resolve({});
    await nextTask();
    expect([told, stage.step()]).to.eql([false, 1]);
  });
});
