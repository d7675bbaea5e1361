import { rotate } from '../../math/rotation.js';
import { add, vec3 } from '../../math/vector.js';
import { lookRotation } from './aimed-element.js';
import type { Shot } from './shot.js';

/** The amplitude at strength 1, as a fraction of the view's height. */
const AMPLITUDE = 0.03;
/**
 * The frequencies of the horizontal and vertical waves, in radians per second. They are coprime, so no pattern shows.
 */
const FREQUENCIES = { x: [61, 97], y: [73, 109] };

let reducedMotion: MediaQueryList | undefined;

export function prefersReducedMotion(): boolean {
  return (reducedMotion ??= matchMedia('(prefers-reduced-motion: reduce)')).matches;
}

/** One camera's shake. Only the strongest of overlapping shakes applies, so a chain of explosions stays watchable. */
export class Shake {
  #shakes: { strength: number; start: number; seconds: number }[] = [];

  add(strength: number, start: number, seconds: number): void {
    this.#shakes = [
      ...this.#shakes.filter((shake) => shake.start + shake.seconds > start),
      { strength, start, seconds },
    ];
  }

  clear(): void {
    this.#shakes = [];
  }

  /** @param turns - Turns the view where it stands, which keeps a first-person view out of walls. */
  apply(shot: Shot, time: number, turns = false): Shot {
    let strongest = 0;
    for (const { strength, start, seconds } of this.#shakes) {
      const left = 1 - (time - start) / seconds;
      if (left > 0 && left <= 1) strongest = Math.max(strongest, strength * left * left);
    }
    if (!strongest || prefersReducedMotion()) return shot;
    const wave = ([slow, fast]: number[]): number =>
      ((2 * Math.sin(slow * time + 1) + Math.sin(fast * time)) / 3) * strongest * AMPLITUDE * shot.height;
    const shift = rotate(vec3(wave(FREQUENCIES.x), wave(FREQUENCIES.y), 0), shot.rotation);
    const focus = add(shot.focus, shift);
    if (turns) return { ...shot, rotation: lookRotation(shot.position, focus), focus };
    return { ...shot, position: add(shot.position, shift), focus };
  }
}
