import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { DocumentOrderSet } from '../../core/elements/tree.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { absolute } from '../../math/vector.js';
import type { ShapeSource } from '../../scene/shapes/shape-source.js';
import type { Animator } from './animator.js';
import { ClipLibrary } from './clips/clip-library.js';
import type { Clip } from './clips/clip.js';
import { UNPLAYED, advanced, followed, isChosen, layerOf, overlaid } from './clips/playback.js';
import type { ClipLayer, ClipPlayback, PlaybackIntent } from './clips/playback.js';
import type { Gait } from './locomotion/gait-names.js';
import { Gaits, gaitClips } from './locomotion/gaits.js';
import { RootMotion } from './locomotion/root-motion.js';
import { walkerOf } from './locomotion/walker.js';
import { describeMissingName } from './names.js';
import { RigSystem } from './skeleton/rig-system.js';
import { Rig } from './skeleton/rig.js';
import { Sockets } from './skeleton/sockets.js';

/** The maximum speed-up of a gait's clip to match its character's speed. Beyond it, sliding feet look better. */
const MAX_PLAYBACK_RATE = 2.5;

const strides = (role: string | undefined): role is Gait => role === 'walk' || role === 'run';

/** Plays one model's clips, step by step. */
export class AnimationPlayer {
  readonly animator: Animator;
  readonly element: ShapeSource;
  readonly sockets: Sockets;
  state = UNPLAYED;
  /** Null until the file has loaded. */
  rig: Rig | null = null;
  readonly #runtime: Runtime;
  readonly #players: DocumentOrderSet<AnimationPlayer>;
  readonly #rootMotion: RootMotion;
  #library: ClipLibrary | null = null;
  #gaits: Gaits | null = null;
  /** Null during the step in which the player was created. */
  #intent: PlaybackIntent | null = null;

  constructor(animator: Animator, players: DocumentOrderSet<AnimationPlayer>) {
    this.#players = players;
    this.animator = animator;
    this.element = animator.element;
    this.#runtime = this.element.runtime;
    this.sockets = new Sockets(this.element);
    this.#rootMotion = new RootMotion(this.element);
    // The model has already been drawn in its rest pose, so fade in from that.
    if (animator.joinedAt !== this.#runtime.tick) this.state = { ...UNPLAYED, layers: [layerOf(null, 'rest')] };
    this.#runtime.system(RigSystem).all.add(this);
  }

  /** What the attributes ask for now. */
  get intent(): PlaybackIntent {
    const { clip, fade, speed, oneShot, rootMotion, gaits } = this.animator.settings;
    const exact = rootMotion || this.animator.attachments.some(({ cosmetic }) => !cosmetic);
    return { clip, fade, speed, oneShot, rootMotion, gaits, exact, library: this.#library };
  }

  /** The state that the next step will start from, so that an edit shows at once, even while the stage is paused. */
  get upcoming(): ClipPlayback {
    const { intent } = this;
    const state = followed(this.state, intent, this.animator.requests);
    return state.layers.length && state.clip === this.state.clip ? state : this.#withGait(state, intent);
  }

  get current(): { clip: Clip; time: number } | null {
    const top = this.upcoming.layers.at(-1);
    const clip = top && this.#library?.find(top.clip);
    return clip ? { clip, time: clip.within(top.time, top.once) } : null;
  }

  /** True if the next step depends on a file that is still loading. */
  get isLoading(): boolean {
    if (!this.element.modelPending) return false;
    const top = this.upcoming.layers.at(-1);
    return this.intent.exact || (isChosen(top) && top.once);
  }

  refresh(): void {
    const { animator, element } = this;
    const library = animator.model && ClipLibrary.of(animator.model);
    if (library !== this.#library) this.rig = library && new Rig(this, library);
    this.#library = library;
    const walker = walkerOf(element);
    const clips = library && walker && gaitClips(library.names, animator.settings.gaits);
    this.#gaits = clips && new Gaits(walker, clips, (clip) => this.#speedOf(clip));
    this.#rootMotion.refresh(element.elementRecord.inCosmeticBranch ? null : walker, animator.settings.rootMotion);
    this.sockets.refresh(animator.attachments, library);
    this.rig?.refresh();
    this.#players.add(this);
    if (library) this.#checkNames(library);
  }

  /**
   * Reads the attributes and requests at the start of a step. Later requests wait for the next step, when their file
   * has loaded.
   */
  follow(): void {
    this.state = followed(this.state, (this.#intent = this.intent), this.animator.requests);
    if (this.animator.requests.length) this.animator.requests = [];
  }

  /** Advances one step. If a clip has ended, returns a function that fires `clip-end`. */
  act(dt: number): (() => void) | null {
    const intent = this.#intent;
    const { inCosmeticBranch } = this.element.elementRecord;
    if (!intent || (inCosmeticBranch && this.#runtime.rollingBack)) return null;
    const before = this.#withGait(this.state, intent);
    const state = (this.state = advanced(before, dt, intent, (layer) => intent.speed * this.#rateOf(layer, intent)));
    this.#rootMotion.apply(state, intent, this.#gaits, dt);
    this.sockets.move(state, intent, 'animated');
    const top = state.layers.at(-1);
    if (!isChosen(top) || !top.ended || before.layers.at(-1)?.ended) return null;
    const clip = intent.library?.find(top.clip)?.name ?? String(top.clip);
    return () => emit(this.element, 'clip-end', { clip });
  }

  dispose(): void {
    this.#intent = null;
    this.#rootMotion.refresh(null, false);
    this.#players.delete(this);
    this.#runtime.existing(RigSystem)?.all.delete(this);
  }

  /** If the page has chosen no clip, picks one from the character's motion. */
  #withGait(state: ClipPlayback, intent: PlaybackIntent): ClipPlayback {
    const top = state.layers.at(-1);
    if (top?.role === 'play' ? !top.ended : intent.clip !== null) return state;
    // A gait that was only cosmetic must not influence one that the simulation depends on.
    const last = top?.exact === intent.exact ? top : undefined;
    const gait = this.#gaits?.choose(last?.role, intent.rootMotion) ?? null;
    const [role, name] = [gait ?? 'rest', (gait && this.#gaits?.clips[gait]) ?? null] as const;
    // Each air jump starts its clip over.
    const again = Boolean(last?.time) && this.#gaits?.walker.walk.moves?.airJumped === true && Gaits.playsOnce(role);
    if (last?.role === role && last.clip === name && !again) return state;
    const [from, to] = [last?.clip ?? null, name].map((typed) => intent.library?.find(typed));
    // Keep the phase between walk and run, so that the same foot continues.
    const inStep = last && strides(last.role) && strides(role) && from?.duration && to;
    const time = inStep ? (from.within(last.time, false) / from.duration) * to.duration : 0;
    return overlaid(state, layerOf(name, role, Gaits.playsOnce(role), time), intent);
  }

  /** Scales a gait's playback speed to the character's speed, unless root motion moves the character. */
  #rateOf({ role }: ClipLayer, { rootMotion }: PlaybackIntent): number {
    if (role === 'rest') return 0;
    const gaits = this.#gaits;
    const own = gaits && strides(role) && !rootMotion ? gaits.speedOf(role) : 0;
    return gaits && own ? Math.min(MAX_PLAYBACK_RATE, gaits.walker.walk.speed / own) : 1;
  }

  #speedOf(name: string | undefined): number {
    const { fittedModel, sceneNode } = this.element;
    const clip = this.#library?.find(name ?? null);
    const travel = clip && this.#library?.rootTrackOf(clip);
    return travel && fittedModel ? travel.speed * absolute(placeFittedModel(fittedModel, sceneNode.world).scale).z : 0;
  }

  #checkNames(library: ClipLibrary): void {
    const { settings, requests } = this.animator;
    const check = (typed: string | null, attribute?: string): void => {
      if (typed !== null && !library.find(typed))
        this.element.elementRecord.report({ attribute, text: describeMissingName('clip', typed, library.names) });
    };
    check(settings.clip, 'clip');
    if (settings.gaits !== 'none') for (const name of Object.values(settings.gaits ?? {})) check(name, 'gaits');
    for (const request of requests) if ('play' in request) check(request.play);
  }
}
