import { stageOf } from './measure.js';

/** Both sides do the same work in a round, so that an interruption is as likely in either. */
const ACTOR_STEPS = 20_000;
/** Metres between neighbours. No two meet in the steps of one round. */
const SPACING = 4;

/** A field of actors. Every other one hunts the nearest of the rest, which flee from the nearest hunter. */
async function hunt(tag, count) {
  const side = Math.ceil(Math.sqrt(count));
  const actor = (_, i) => {
    const position = [(i % side) * SPACING + (i % 7) / 10, 0, Math.floor(i / side) * SPACING + (i % 5) / 10];
    const [kind, rule, target] = i % 2 ? ['hunter', 'steer-chase', '.prey'] : ['prey', 'steer-flee', '.hunter'];
    return `<${tag} class="${kind}" size="0.5" speed="0.3" gravity-scale="0" position="${position.join(' ')}">
      <actor-brain><${rule} target="${target}"></${rule}></actor-brain></${tag}>`;
  };
  const stage = await stageOf(Array.from({ length: count }, actor).join(''));
  return {
    reset() {
      stage.restart();
      stage.step(2);
    },
    run: () => stage.step(ACTOR_STEPS / count),
    check() {
      const steering = stage.querySelectorAll('actor-brain > :state(active)').length;
      if (steering !== count) throw new Error(`Only ${steering} of ${count} actors had a target.`);
    },
  };
}

export default ['rigid-body', 'character-body'].map((tag) => ({
  title: `A step of 1,000 <${tag}> actors that target a class / of 100`,
  limit: 12,
  subject: () => hunt(tag, 1000),
  baseline: () => hunt(tag, 100),
}));
