import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { reference } from '../../core/elements/references.js';
import { SceneElement } from '../../scene/scene-element.js';
import { NOT_STARTED, ProgressSystem, type Progress } from './progress-system.js';
import { pathsPart, usePaths } from './scene-path.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'lap-end': { lap: number; seconds: number; finished: boolean };
  }
}

/**
 * Keeps a race's score for its parent: how far it has come along a path, its lap, its times and its place.
 *
 * @tag path-progress
 * @fires lap-end - Its parent completed a lap, or reached the end of an open path: `{lap, seconds, finished}`.
 */
export class PathProgress extends KitElement {
  /** @internal */
  static readonly readable = 'distance offset lap place seconds bestLap finished lost'.split(' ');

  /** The `<scene-path>`. Its first point is the start and finish line. */
  @attribute(reference()) accessor path: string | null = null;

  /** The laps after which it has finished; 0 for never. An open path has one. */
  @attribute(number({ min: 0, whole: true })) accessor laps = 0;

  /** Metres from the road's edge past which it is `lost`. A short cut further out than this does not count. */
  @attribute(number({ above: 0 })) accessor reach = 20;

  /** Metres from the start line, over all laps. It is negative behind the line. */
  get distance(): number {
    return this.#progress.distance;
  }

  /** Metres to the right of the path's middle. */
  get offset(): number {
    return this.#progress.offset;
  }

  /** The lap that it is on, from 1. It stays at the last. */
  get lap(): number {
    return this.#progress.laps + Number(!this.finished);
  }

  /** Its place among those on the same path, from 1. */
  get place(): number {
    return pathsPart.value?.placeOf(this) ?? 1;
  }

  /** The time since it began or was reset. It stops at the finish. */
  get seconds(): number {
    const { start, finish } = this.#progress;
    return (finish ?? this.elementRecord.host?.time ?? 0) - start;
  }

  /** The seconds of its quickest lap; 0 before it has completed one. */
  get bestLap(): number {
    return this.#progress.bestLap;
  }

  /** Whether it has completed its `laps`. */
  get finished(): boolean {
    return this.#progress.finish !== null;
  }

  /** Whether it is out of `reach` of the place at `distance`. It gains nothing until it is back there. */
  get lost(): boolean {
    return this.#progress.lost;
  }

  /** Starts again from where its parent is now, with no laps and the clock at 0. */
  @command reset(): void {
    const { host } = this.elementRecord;
    const progress = host && pathsPart.value?.startOf(this);
    if (progress) host.system(ProgressSystem).all.set(this, progress);
  }

  protected override missingParent(): string | null {
    return this.kitParent instanceof SceneElement ? null : 'a scene element, such as a <vehicle-body>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof SceneElement;
  }

  protected override onEnable(): void {
    this.runtime.system(ProgressSystem);
    usePaths(this.runtime);
  }

  protected override onDetach(): void {
    this.runtime.existing(ProgressSystem)?.all.delete(this);
  }

  get #progress(): Progress {
    return pathsPart.value?.progressOf(this) ?? NOT_STARTED;
  }
}
