import { length } from '../../../math/vector.js';
import type { Gait, GaitNames } from './gait-names.js';
import type { Walker } from './walker.js';

/**
 * The words that name each gait in real files, best first. A clip belongs to the first gait here that its name matches,
 * and to the first of the moves.
 */
const WORDS: Readonly<Record<Gait, readonly string[]>> = {
  'knock-back': ['knockback', 'knock', 'knocked', 'hurt', 'flinch', 'stagger', 'damage', 'hitreact', 'gethit', 'hit'],
  'air-jump': ['doublejump', 'airjump', 'flip', 'frontflip', 'somersault'],
  dash: ['dash', 'dashing', 'roll', 'dodge', 'slide'],
  fall: ['fall', 'falling', 'freefall', 'airborne', 'inair', 'midair'],
  jump: ['jump', 'jumping', 'leap', 'hop'],
  run: ['run', 'running', 'jog', 'jogging', 'sprint', 'sprinting', 'gallop', 'trot'],
  walk: ['walk', 'walking', 'walkcycle', 'move', 'moving'],
  idle: ['idle', 'idling', 'stand', 'standing', 'breathe', 'breathing', 'survey', 'rest', 'static'],
};
/** The gaits of a character's special moves, and all the others. */
const MOVES: readonly Gait[] = ['knock-back', 'air-jump', 'dash'];
const TRAVEL: readonly Gait[] = ['fall', 'jump', 'run', 'walk', 'idle'];
/** Two words that are one term. */
const COMPOUND = /(double|air)[^a-z]*(jump)|(knock)[^a-z]*(back)/g;
/** Words that do not make a clip a special case of its gait. */
const PLAIN = /^(loop|cycle|forward|forwards|fwd|f|a|anim|animation|action|armature|default|normal|in|place|\d+)$/;
/** Words that mark a clip as not locomotion, whatever else its name contains. */
const OTHER = /^(death|die|dying|dead|attack|hit|land|landing|to|stop|up|down|sit|sitting)$/;

/** A character slower than this, in metres a second, is idle. */
const MIN_SPEED = 0.1;
/** If the clips' speeds are unknown, a character runs above this fraction of its `speed`. */
const RUNS_FROM = 0.6;
/** Hysteresis: the gait changes only when the speed is this fraction past the threshold between walk and run. */
const HYSTERESIS = 0.08;
/** The downward speed, in metres a second, at which a character is falling and not just crossing a bump. */
const FALLS_FROM = 2.5;

export type GaitClips = Readonly<Partial<Record<Gait, string>>>;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/^.*\|(?=.*[a-z])(?!.*base ?layer)/i, '').replace(/([a-z])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
}

/** The clip for each gait: the one that the page names, else the most plainly named of the file's. */
export function gaitClips(names: readonly string[], chosen: GaitNames | null): GaitClips {
  if (chosen === 'none') return {};
  const best: Partial<Record<Gait, { name: string; cost: number }>> = {};
  const consider = (name: string, words: string[], gaits: readonly Gait[]): void => {
    const gait = gaits.find((gait) => WORDS[gait].some((word) => words.includes(word)));
    if (!gait) return;
    const extras = words.filter((word) => !PLAIN.test(word) && !WORDS[gait].includes(word));
    if (extras.some((word) => OTHER.test(word) && !(gait === 'jump' && word === 'up'))) return;
    const cost = extras.length + WORDS[gait].findIndex((word) => words.includes(word)) / WORDS[gait].length;
    if (cost < (best[gait]?.cost ?? Infinity)) best[gait] = { name, cost };
  };
  for (const name of names) {
    const words = wordsOf(name);
    consider(name, words, TRAVEL);
    consider(name, words.join(' ').replace(COMPOUND, '$1$2$3$4').split(' '), MOVES);
  }
  return { ...Object.fromEntries(Object.entries(best).map(([gait, { name }]) => [gait, name])), ...chosen };
}

/** Picks a character's gait from how it moves. */
export class Gaits {
  readonly walker: Walker;
  readonly clips: GaitClips;
  readonly #speedOf: (clip: string | undefined) => number;

  /** @param speedOf - The metres a second at which a clip's feet do not slide; 0 where that is not known. */
  constructor(walker: Walker, clips: GaitClips, speedOf: (clip: string | undefined) => number) {
    this.walker = walker;
    this.clips = clips;
    this.#speedOf = speedOf;
  }

  /** Returns null if the file has no suitable clip. With root motion, the driven velocity decides the gait. */
  choose(current: string | undefined, rootMotion: boolean): Gait | null {
    const { speed, wanted, rise, grounded, moves } = this.walker.walk;
    if (moves?.dash)
      return moves.dash.knockBack
        ? this.#first('knock-back', 'fall', 'idle')
        : this.#first('dash', 'run', 'walk', 'idle');
    const jumping = current === 'jump' || current === 'air-jump';
    const aloft = !grounded && (rise > 0 || rise < -FALLS_FROM || current === 'fall' || Gaits.playsOnce(current));
    const leaps = rise > 0 || (jumping && rise > -FALLS_FROM);
    const again = moves?.airJumped === true || (current === 'air-jump' && Boolean(moves?.airJumps));
    if (aloft && leaps && again) return this.#first('air-jump', 'jump', 'fall') ?? this.onFoot(speed, current);
    const inAir = aloft ? this.#first(...(leaps ? (['jump', 'fall'] as const) : (['fall', 'jump'] as const))) : null;
    return inAir ?? this.onFoot(rootMotion ? length(wanted) : speed, current);
  }

  /** Whether a gait's clip plays once and keeps its last pose. */
  static playsOnce(gait: string | undefined): boolean {
    return gait === 'jump' || MOVES.includes(gait as Gait);
  }

  onFoot(speed: number, current?: string): Gait | null {
    if (speed < MIN_SPEED) return this.#first('idle');
    const [walking, running] = [this.#speedOf(this.clips.walk), this.#speedOf(this.clips.run)];
    const between = walking && running > walking ? (walking + running) / 2 : RUNS_FROM * this.walker.speed;
    const leeway = current === 'run' ? -HYSTERESIS : current === 'walk' ? HYSTERESIS : 0;
    return speed > between * (1 + leeway) ? this.#first('run', 'walk', 'idle') : this.#first('walk', 'run', 'idle');
  }

  /** The metres a second of a gait's clip; 0 where that is not known. */
  speedOf(gait: Gait | null): number {
    return gait === 'walk' || gait === 'run' ? this.#speedOf(this.clips[gait]) : 0;
  }

  #first(...gaits: Gait[]): Gait | null {
    return gaits.find((gait) => this.clips[gait] !== undefined) ?? null;
  }
}
