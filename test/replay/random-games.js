import fc from 'fast-check';

// Random scenes and things to do to them, for the tests of snapshots and saves.

const place = fc
  .tuple(fc.integer({ min: -6, max: 6 }), fc.integer({ min: 1, max: 6 }), fc.integer({ min: -2, max: 2 }))
  .map(([x, y, z]) => `${x / 2} ${y / 2} ${z / 2}`);
const seconds = fc.constantFrom(0.02, 0.1, 0.3);
const tag = (name, attributes = '', inside = '') => `<${name} ${attributes}>${inside}</${name}>`;
const made = (parts, make) => fc.tuple(...parts).map((values) => make(...values));
const several = (part, maxLength) => fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(''));
const order = (target, action) => tag('flow-do', `target="${target}" action="${action}"`);

const instant = fc.constantFrom(
  tag('flow-set', 'name="n" value="n + 1"'),
  tag('flow-set', 'name="roll" value="random()"'),
  tag('flow-attr', 'target="level" name="template" value="{n % 2 ? \'a\' : \'b\'}"'),
  tag('flow-attr', 'target="note" name="title" value="{n}"'),
  tag('flow-activate', 'target="bell" feedback'),
  tag('flow-dialogue', 'entry="hi" into="answer"'),
  tag('flow-wait', 'event="collision-start" from="hybrid-stage"'),
  tag('flow-wait', 'until="n % 3 == 0"'),
  order('gun', 'spawn'),
  order('level', 'restamp'),
  order('other', 'despawn'),
  tag('flow-do', 'action="despawn"'),
);
const step = fc.oneof(
  instant,
  instant,
  seconds.map((time) => tag('flow-wait', `seconds="${time}"`)),
);
const block = made([fc.constantFrom('flow-all', 'flow-any', 'flow-steps'), several(step, 3)], (name, inside) =>
  tag(name, '', inside),
);
const nodes = several(fc.oneof(step, step, block), 4);

const event = fc.constantFrom('collision-start', 'collision-end', 'zone-enter', 'zone-exit', 'prop-break', 'damage');
const fitting = fc.oneof(
  fc.constant(''),
  made([event, fc.boolean(), nodes], (on, once, inside) =>
    tag('flow-activator', `event="${on}" one-shot="${once}"`, inside),
  ),
  made([fc.constantFrom('hinge', 'rope', 'fixed'), fc.constantFrom('', 'to="hero"')], (type, to) =>
    tag('body-joint', `type="${type}" anchor="0 1 0" ${to}`),
  ),
  made([seconds, fc.constantFrom('', 'loop', 'alternate')], (time, mode) =>
    tag('pose-tween', `to-position="1 0 0" relative autoplay duration="${time * 2}" ${mode}`),
  ),
  seconds.map((time) => tag('hit-points', `max="2" immunity="${time}"`)),
  seconds.map((time) => tag('radial-blast', `event="collision-start" damage="1" delay="${time}"`)),
  fc.constant(tag('actor-brain', '', tag('steer-patrol', 'points="-2 0; 2 1" wait="0.1"'))),
  seconds.map((time) => tag('prefab-spawner', `template="shot" every="${time * 3}" max="2" recycle position="0 1 0"`)),
);

const KINDS = [
  ['rigid-body', ''],
  ['rigid-body', 'shape="sphere" bounce="0.6" velocity="2 0 0"'],
  ['rigid-body', 'type="kinematic" size="2 0.3 2"'],
  ['destroyable-prop', 'pieces="2" chain break-speed="2"'],
  ['destroyable-prop', 'pieces="2" type="dynamic" break-speed="3"'],
  ['character-body', ''],
  ['trigger-zone', 'size="2" damage="1"'],
];
const thing = made([fc.constantFrom(...KINDS), place, several(fitting, 2)], ([name, attributes], at, inside) =>
  tag(name, `${attributes} position="${at}"`, inside),
);
const script = made([fc.constantFrom('flow-start', 'flow-on every="0.15" repeat'), nodes], (entry, inside) =>
  tag('flow-script', '', `<${entry}>${inside}</${entry.split(' ')[0]}>`),
);
const things = several(fc.oneof(thing, thing, script), 4);

export const scene = made([things, things, things, thing, nodes], (own, a, b, shot, ring) =>
  [
    tag('ground-plane') + tag('flow-var', 'name="n" value="0"') + tag('p', 'id="note"'),
    tag('character-body', 'id="hero" position="0 1 2"', tag('player-control')),
    tag('dialogue-box', 'passive', '<template data-entry="hi"><p>{n}</p><button value="1">Yes</button></template>'),
    tag('object-activator', 'id="bell"', ring.replaceAll(/<flow-activate.*?activate>/g, '')),
    tag('template', 'id="a"', a) + tag('template', 'id="b"', b),
    tag('template', 'id="shot"', shot.replaceAll(/<prefab-spawner.*?spawner>/g, '')),
    tag('prefab-spawner', 'id="gun" template="shot" position="0 3 0" spread="2" life="0.6" max="4" velocity="1 0 0"'),
    tag('prefab-copy', 'id="level" template="a"') + own,
  ].join('\n'),
);

/** What a page may do between steps, each to the elements that a selector finds. */
const MOVES = {
  spawn: ['hybrid-stage', (stage, n) => stage.spawn('shot', { position: [(n % 5) - 2, 2, 0] })],
  despawn: ['rigid-body, destroyable-prop, trigger-zone, prefab-copy:not(#level)', (element) => element.despawn()],
  switch: ['[position], flow-script, body-joint', (element) => (element.disabled = !element.disabled)],
  break: ['destroyable-prop, body-joint', (element) => element[element.broken ? 'repair' : 'break']()],
  swap: ['#level', (level, n) => Object.assign(level, { src: null, template: n % 2 ? 'a' : 'b' })],
  fetch: ['#level', (level) => Object.assign(level, { src: '/test/scene/levels/two.html', template: null })],
  push: ['rigid-body', (body, n) => body.impulse([(n % 7) - 3, 3, 0])],
  place: ['rigid-body, character-body', (body, n) => (body.position = [(n % 5) - 2, 2, 0])],
  resize: ['rigid-body, trigger-zone', (body, n) => (body.size = 0.5 + (n % 3) / 2)],
  reset: ['rigid-body, destroyable-prop', (body) => body.reset()],
  hurt: ['rigid-body, character-body, destroyable-prop', (body) => body.hurt()],
  tween: ['pose-tween', (tween, n) => tween[['play', 'reverse', 'stop'][n % 3]]()],
  activate: ['flow-activator, object-activator', (activator) => activator.activate()],
  script: ['flow-script', (script) => script[script.running ? 'stop' : 'start']()],
  answer: ['dialogue-box', (box) => box.line && box.choose(0)],
  restart: ['hybrid-stage', (stage) => stage.restart()],
  count: ['hybrid-stage', (stage) => stage.vars.n++],
};

export const moves = fc.array(
  fc.record({ move: fc.constantFrom(...Object.keys(MOVES)), n: fc.nat(99), steps: fc.integer({ min: 1, max: 9 }) }),
  { minLength: 3, maxLength: 10 },
);

/** Makes the moves, and returns the hash after each step. */
export async function play(stage, list) {
  const hashes = [];
  // Held controls are not part of the state, so each list begins with nothing held.
  for (const action of ['move', 'jump']) stage.input.set(action, null);
  for (const { move, n, steps } of list) {
    const [selector, act] = MOVES[move];
    const targets = selector === 'hybrid-stage' ? [stage] : stage.querySelectorAll(selector);
    if (targets.length) act(targets[n % targets.length], n);
    stage.input.set('move', n % 3 ? { x: (n % 3) * 2 - 3, y: 1 } : null);
    stage.input.set('jump', n % 4 ? null : true);
    for (let i = 0; i < steps; i++) {
      while (!stage.step()) await stage.settled;
      await stage.settled;
      hashes.push(stage.hash());
    }
  }
  return hashes;
}
