import type { Lease } from '../assets/cache.js';
import { isIncomplete, isPending, type FileKind, type Loaded } from '../assets/file-slot.js';
import { addressFrom, baseOf, markupFiles } from '../assets/markup-files.js';
import { modelFiles } from '../assets/model-files.js';
import type { Model } from '../assets/model.js';
import { soundFiles } from '../assets/sound-files.js';
import { textureFiles } from '../assets/textures.js';
import { LazyPart } from '../core/lazy-part.js';
import { LazySystem } from '../core/lazy-system.js';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { debris } from '../destruction/systems.js';
import { particles, sounds } from '../effects/systems.js';
import { dialoguePanel } from '../flow/dialogue/dialogue-box.js';
import { dialogueFiles } from '../flow/dialogue/lines.js';
import { animation } from '../models/animation/animator.js';
import { detailing } from '../models/detail-levels.js';
import { mapPainting } from '../overlay/mini-map.js';
import { sprites } from '../overlay/systems.js';
import { mapFiles } from '../overlay/tiles/map-files.js';
import type { HullKind } from '../physics/hulls.js';
import { Physics } from '../physics/physics.js';
import { compositing } from '../render/finishes.js';
import { Lights } from '../render/lights.js';
import { panoramaFiles } from '../render/skies.js';
import { fillIn, parameterIn, parametersOf } from '../scene/template.js';

const BODIES = 'rigid-body, character-body, destroyable-prop, trigger-zone';
const SHAPES = `${BODIES}, mesh-shape, body-collider, gltf-model`;

type Kind = Pick<FileKind<unknown>, 'take'>;

/** A file that tags may name, and whether the simulation cannot go on without it. */
type Need = readonly [tags: string, attribute: string, kind: Kind, simulated: (tag: Element) => boolean];

/** A character collides as a capsule whatever it looks like, and a `<body-collider>` takes the place of any look. */
function modelMatters(tag: Element): boolean {
  const body = tag.closest(BODIES);
  if (tag.matches('body-collider, [root-motion], [one-shot], :has(> [bone])')) return true;
  return body !== null && !body.matches('character-body, :has(> body-collider)');
}

const NEEDS: readonly Need[] = [
  [SHAPES, 'src', modelFiles, modelMatters],
  [SHAPES, 'texture', textureFiles, () => false],
  ['particle-emitter', 'texture', textureFiles, () => false],
  ['stage-sound', 'src', soundFiles, () => false],
  ['prefab-copy, flow-script', 'src', markupFiles, () => true],
  ['flat-sprite', 'src', textureFiles, () => false],
  ['stage-sky', 'src', panoramaFiles, () => false],
  ['tile-map', 'src', mapFiles, () => true],
  ['dialogue-box', 'src', dialogueFiles, () => true],
];

/** The bodies whose models give each kind of hull. */
const HULLS: readonly (readonly [HullKind, bodies: string])[] = [
  ['convex-parts', '[collider="convex-parts" i]'],
  ['hull', '[collider="hull" i], rigid-body:not([collider], [type])'],
];

/** Code that tags may need, and whether the simulation cannot go on without it. */
const PARTS: readonly (readonly [tags: string, part: LazyPart<object>, simulated: boolean])[] = [
  ['dialogue-box', dialoguePanel, false],
  ['detail-levels', detailing, false],
  ['mini-map', mapPainting, false],
  ['gltf-model:is([clip], [root-motion]), [bone]', animation, true],
  ['ik-chain', animation, false],
  ['stage-effects', compositing, false],
];

/** Systems that must be there early: to compile a shader, or to hear the gesture that unlocks sound. */
const SYSTEMS = {
  'destroyable-prop': debris,
  'particle-emitter': particles,
  'stage-sound': sounds,
  'flat-sprite': sprites,
};

const warmUp = new LazySystem(new LazyPart('the code that prepares shaders', () => import('./warm-up.js')));

/** What is kept loaded for one template. */
interface Reserve {
  /** By address. */
  readonly files: Map<string, Lease<Loaded<unknown>>>;
  /** The files that the simulation needs and that are still on their way. */
  readonly awaited: Set<string>;
  /** How to give up the samples that keep its shaders ready; null once the template has gone. */
  samples: (() => void)[] | null;
  /** It also asks again for files that lack a part. */
  readonly retrying: boolean;
}

function release(reserve: Reserve): void {
  for (const giveUp of reserve.samples ?? []) giveUp();
  for (const lease of reserve.files.values()) lease.release();
  reserve.files.clear();
  reserve.samples = null;
}

/** Loads what the stage's `<template>`s need, and keeps it loaded, so that stamping one never holds the stage. */
export class LoadAhead implements System {
  static readonly id = 'load-ahead';
  readonly #runtime: Runtime;
  readonly #reserves = new Map<HTMLTemplateElement, Reserve>();
  readonly #observer = new MutationObserver((records) => this.#notice(records));
  #watching = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  holding(): boolean {
    const { stage, parsed } = this.#runtime;
    if (parsed && !this.#watching) {
      this.#watching = true;
      this.#observer.observe(stage, { childList: true, subtree: true });
      for (const template of (stage.getRootNode() as ParentNode).querySelectorAll('template')) {
        if ((template.closest('hybrid-stage') ?? stage) === stage) this.#add(template);
      }
    }
    this.#notice(this.#observer.takeRecords());
    for (const { awaited } of this.#reserves.values()) if (awaited.size) return true;
    return false;
  }

  /** A restart asks again for what failed. */
  load(_state: unknown, restarting: boolean): void {
    if (!restarting) return;
    for (const [template, old] of [...this.#reserves]) {
      if (![...old.files.values()].some(({ value }) => isIncomplete(value))) continue;
      // The new reserve comes first, so that the files that did load are kept.
      this.#reserves.delete(template);
      this.#add(template, true);
      release(old);
    }
  }

  dispose(): void {
    this.#observer.disconnect();
    for (const template of this.#reserves.keys()) this.#delete(template);
  }

  #notice(records: readonly MutationRecord[]): void {
    if (!records.length) return;
    for (const { addedNodes } of records) {
      for (const node of addedNodes) {
        if (node instanceof HTMLTemplateElement) this.#add(node);
        else if (node instanceof Element && node.firstElementChild)
          for (const template of node.querySelectorAll('template')) this.#add(template);
      }
    }
    for (const template of this.#reserves.keys()) if (!template.isConnected) this.#delete(template);
  }

  #add(template: HTMLTemplateElement, retrying = false): void {
    if (this.#reserves.has(template) || !template.isConnected) return;
    const reserve: Reserve = { files: new Map(), awaited: new Set(), samples: [], retrying };
    this.#reserves.set(template, reserve);
    this.#scan(template, baseOf(template), reserve);
  }

  #delete(template: HTMLTemplateElement): void {
    const reserve = this.#reserves.get(template);
    if (!reserve) return;
    this.#reserves.delete(template);
    release(reserve);
  }

  #scan(template: HTMLTemplateElement, base: string | undefined, reserve: Reserve): void {
    const { content } = template;
    const defaults = parametersOf(template);
    if (content.querySelector(`${BODIES}, tile-map[solid]`)) this.#runtime.system(Physics).loadEngine();
    for (const [tag, system] of Object.entries(SYSTEMS)) if (content.querySelector(tag)) system.use(this.#runtime);
    for (const light of content.querySelectorAll('stage-light[type]:not([shadows])'))
      this.#runtime.system(Lights).expect(light.getAttribute('type')?.trim().toLowerCase());
    for (const [tags, part, simulated] of PARTS) {
      if (content.querySelector(tags)) part[simulated ? 'need' : 'want'](this.#runtime);
    }
    for (const [tags, attribute, kind, simulated] of NEEDS) {
      for (const tag of content.querySelectorAll(`:is(${tags})[${attribute}]:not([loading="lazy" i])`)) {
        const address = fillIn(tag.getAttribute(attribute) ?? '', (name) => parameterIn(defaults, name)).trim();
        // An address with a parameter that has no default is known only when it is stamped.
        if (!address || address.includes('{')) continue;
        const hulls = kind === modelFiles ? HULLS.find(([, bodies]) => tag.closest(bodies))?.[0] : undefined;
        this.#take(kind, addressFrom(base, address), simulated(tag), reserve, hulls);
      }
    }
    if (content.querySelector(`${SHAPES}, flat-sprite[in-scene]`))
      warmUp.use(this.#runtime, (system) => reserve.samples?.push(system.add(template, base)));
    for (const inner of content.querySelectorAll('template')) this.#scan(inner, base, reserve);
  }

  #take(kind: Kind, address: string, simulated: boolean, reserve: Reserve, hulls?: HullKind): void {
    const { files, awaited, retrying } = reserve;
    const { stage, loading } = this.#runtime;
    const lease = kind.take(
      address,
      stage.baseURI,
      files.has(address) ? () => false : retrying ? isIncomplete : undefined,
    );
    const file = lease.value;
    const pending = isPending(file);
    if (pending && simulated) awaited.add(address);
    if (hulls)
      void file.done.then(
        () => file.value && this.#runtime.existing(Physics)?.makeHullsAhead(file.value as Model, hulls),
      );
    if (files.has(address)) {
      lease.release();
      return;
    }
    const end = pending ? loading.begin() : null;
    const giveUp = (): void => {
      lease.release();
      end?.();
    };
    files.set(address, { value: file, release: giveUp });
    const arrive = (): void => {
      awaited.delete(address);
      if (files.has(address) && file.value instanceof HTMLTemplateElement)
        this.#scan(file.value, baseOf(file.value), reserve);
      end?.();
    };
    if (pending) void file.done.then(arrive);
    else arrive();
  }
}
