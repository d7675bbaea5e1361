import { Random } from '../../src/math/random.js';
import { keywordsOf, TAGS, VALUES } from '../support/manifest.js';

const WORDS = [
  ...[
    'e0',
    'e1',
    'e2',
    '#e3',
    'rigid-body',
    'other',
    'hybrid-stage',
    'n',
    'n + 1',
    'true',
    'time > 1',
    '{n}',
    "count('rigid-body')",
  ],
  ...[
    'zone-enter',
    'collision-start',
    'prop-break',
    'activate',
    'step',
    'jump',
    'break',
    'despawn',
    'restart',
    'position',
    'disabled',
  ],
];
const FILES = [
  '/test/scene/levels/two.html',
  '/test/flow/fixtures/intro.html',
  '/test/flow/fixtures/en.json',
  '/demo/wrecking-yard/obelisk.glb',
  '/demo/wrecking-yard/crate.svg',
  '/test/overlay/fixtures/outside.tmj',
  'data:,junk',
  '',
];
const BODIES = ['rigid-body', 'rigid-body', 'trigger-zone', 'character-body', 'destroyable-prop', 'mesh-shape'];
const TEMPLATES = `<template id="e0"><rigid-body size="0.5"><hit-points></hit-points></rigid-body></template>
  <template id="e4"><flow-wait></flow-wait><prefab-copy template="e0"></prefab-copy></template>`;
const EVENTS = [
  'collision-start',
  'collision-end',
  'zone-enter',
  'zone-exit',
  'prop-break',
  'damage',
  'activate',
  'spawn',
  'tween-end',
  'step',
  'frame',
  'stage-problem',
];
/** With these the stage would run by itself or load the other engine, a session would open a socket, and a script would print. */
const EXCLUDED = /^(manual|engine|url|log|inspect|save-key|(save|load|clear)Slot)$/;
const MAX_ELEMENTS = 40;

const BY_NAME = new Map(TAGS.map((tag) => [tag.tagName, tag]));
const INNER = [...BY_NAME.keys()].filter((name) => name !== 'hybrid-stage');

/** Applies seeded random operations to a stage, covering everything that a page could do. */
export class Monkey {
  /** The latest operations, for a failure's message. */
  trail = [];
  operations = 0;
  #stage;
  #random;
  #snapshot;
  #depth = 0;

  constructor(stage, seed) {
    this.#stage = stage;
    this.#random = new Random(seed);
    this.#snapshot = stage.snapshot();
    stage.insertAdjacentHTML('beforeend', TEMPLATES);
    for (const type of EVENTS) stage.addEventListener(type, () => this.#meddle());
  }

  /** When set, the event handlers do nothing more. */
  resting = false;

  get elements() {
    return [...this.#stage.querySelectorAll(INNER.join())];
  }

  act() {
    const stage = this.#stage;
    this.#choose({
      change: [12, () => this.#change()],
      step: [3, () => stage.step(5)],
      advance: [1, () => stage.advance(0.03)],
      query: [0.5, () => (stage.raycast('0 9 0', '0 -1 0'), stage.pick(100, 50), stage.hash())],
      input: [0.5, () => stage.input.set(this.#any(['move', 'jump', 'use']), this.#any([true, false, '0 1', '1 -1']))],
      snapshot: [0.3, () => (this.#snapshot = stage.snapshot())],
      rewind: [0.4, () => this.#rewind()],
    });
  }

  #rewind() {
    if (this.#chance(0.6)) this.#stage.restore(this.#snapshot);
    else this.#stage.restart();
  }

  #meddle() {
    if (this.resting || this.#depth > 2 || !this.#chance(0.08)) return;
    this.#depth++;
    this.#choose({ change: [30, () => this.#change()], rewind: [1, () => this.#stage.tick && this.#rewind()] });
    this.#depth--;
  }

  #change() {
    const element = this.#any(this.elements) ?? this.#add();
    this.#choose(
      {
        add: [3, () => this.#add()],
        edit: [4, () => this.#edit(element)],
        stage: [0.15, () => this.#edit(this.#stage)],
        move: [1, () => this.#place(element)],
        remove: [this.elements.length > MAX_ELEMENTS ? 9 : 0.7, () => element.remove()],
        command: [2, () => this.#command(element)],
      },
      false,
    );
  }

  #add() {
    const element = document.createElement(this.#any(this.#chance(0.4) ? BODIES : INNER));
    element.id = `e${this.#any([0, 1, 2, 3, 4])}`;
    if ('position' in element) element.position = [-2, 0, -2].map((least) => this.#random.between(least, 2.5));
    this.#note(element.localName);
    while (this.#chance(0.6)) this.#edit(element);
    this.#place(element);
    return element;
  }

  /** Tries a few random parents to find a valid one for the tag, and otherwise uses any. */
  #place(element) {
    const parents = this.elements.filter((parent) => !element.contains(parent));
    const wanted = element.localName.startsWith('flow-')
      ? /flow-|activator/
      : element.localName.startsWith('steer-')
        ? /brain/
        : /body|prop|zone/;
    const likely = parents.filter(({ localName }) => wanted.test(localName));
    const onStage = this.#chance('position' in element ? 0.7 : 0.15);
    const parent = (!onStage && this.#any(this.#chance(0.8) ? likely : parents)) || this.#stage;
    this.#note(`${element.localName} into ${parent.localName}`);
    parent[this.#any(['append', 'prepend'])](element);
  }

  #edit(element) {
    const attribute = this.#any(BY_NAME.get(element.localName).attributes);
    const { name, fieldName } = attribute;
    if (EXCLUDED.test(name)) return;
    const keywords = keywordsOf(attribute);
    const isText = /^string/.test(attribute.type?.text);
    let values = this.#chance(isText ? 0.7 : 0.1) ? WORDS : VALUES;
    if (keywords.length && this.#chance(0.8)) values = keywords;
    const value = this.#any(/^(src|texture)$/.test(name) ? FILES : values);
    this.#note(`${element.localName} ${name}="${value}"`);
    if (this.#chance(0.4))
      element[fieldName] = this.#chance(0.9) ? value : this.#any([null, [NaN], {}, [1, Infinity, 2], element]);
    else if (this.#chance(0.85)) element.setAttribute(name, value);
    else element.removeAttribute(name);
  }

  #command(element) {
    const { name } = this.#any(BY_NAME.get(element.localName).members.filter(({ command }) => command));
    const argument = this.#any([
      undefined,
      undefined,
      null,
      this.#any(this.elements),
      this.#any(VALUES),
      this.#any(VALUES),
    ]);
    this.#note(`${element.localName}.${name}(${argument})`);
    element[name](argument);
  }

  #choose(options, counts = true) {
    const entries = Object.entries(options);
    let left = this.#random.next() * entries.reduce((sum, [, [weight]]) => sum + weight, 0);
    const [name, [, run]] = entries.find(([, [weight]]) => (left -= weight) <= 0);
    this.operations += counts;
    if (name !== 'change') this.#note(name);
    run();
  }

  #note(text) {
    this.trail = [...this.trail.slice(-14), `${'> '.repeat(this.#depth)}${text}`];
  }

  #chance(share) {
    return this.#random.next() < share;
  }

  #any(list) {
    return list[Math.floor(this.#random.next() * list.length)];
  }
}
