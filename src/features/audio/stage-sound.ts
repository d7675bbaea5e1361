import { FileSlot } from '../../assets/cache/file-slot.js';
import { soundFiles } from '../../assets/formats/sound-files.js';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number, range, type Range } from '../../core/attributes/parsers.js';
import { checkSyntax } from '../../expressions/scope.js';
import { NO_CUE, type Cue } from '../effects/cue.js';
import { Effect } from '../effects/effect.js';
import { sounds } from './lazy.js';
import type { PlayRequest, Voice } from './voice.js';

const AS_RECORDED: Range = Object.freeze({ min: 1, max: 1 });
/** A hit at less than this fraction of `full-speed` is silent, or bodies would rattle as they come to rest. */
const MIN_STRENGTH = 0.04;

/**
 * A sound, with the camera as the listener. Browsers allow no sound before the user's first click, tap or key press.
 *
 * @tag stage-sound
 * @fires load - The `src` file is ready.
 * @fires error - The `src` file could not be loaded: `{attribute, message}`.
 */
export class StageSound extends Effect {
  /** An audio file. */
  @attribute(name('the address of an audio file')) accessor src: string | null = null;

  /** The gain; 1 is the recorded level. */
  @attribute(number({ min: 0, max: 10 })) accessor volume = 1;

  /** It repeats until it is stopped, disabled or removed. */
  @attribute(boolean()) accessor loop = false;

  /** It is not positional, and sounds the same wherever the camera is. Use it for music and menus. */
  @attribute(boolean()) accessor flat = false;

  /** Metres from the camera within which it is at full volume. At twice that, it is at half. */
  @attribute(number({ above: 0 })) accessor range = 12;

  /** The playback rate: 2 is an octave up. A range like `0.9..1.1` varies it for each play. */
  @attribute(range({ min: 0.05, max: 16 })) accessor pitch: Range = AS_RECORDED;

  /** An expression that multiplies its pitch, and is read in every frame, such as `0.7 + get('#car', 'revs')`. */
  @attribute(name('an expression')) accessor pitchBy: string | null = null;

  /**
   * An event with this `speed`, in metres per second, plays at full volume, and a slower one in proportion. 0 turns
   * this off.
   */
  @attribute(number({ min: 0 })) accessor fullSpeed = 8;

  /** The name of the `<sound-bus>` whose volume applies to it. */
  @attribute(name('the name of a bus')) accessor bus: string | null = null;

  /** It plays during a pause too, and hears what players do then. Use it for music and menus. */
  @attribute(boolean()) accessor whilePaused = false;

  readonly #file = new FileSlot(this, 'src', soundFiles);

  /** Whether it is playing, or waiting to. Also `:state(playing)`. */
  get playing(): boolean {
    return sounds.existing(this.elementRecord.runtime) ? this.#voices.length > 0 : this.pendingPlay;
  }

  /** @internal */
  get endless(): boolean {
    return this.loop && this.playing;
  }

  /** @internal */
  autoStart(): void {
    // Music at the start of the game may begin late. A sound spawned later, such as a shot, may not.
    if (this.autoplay) this.begin(NO_CUE, this.runtime.tick === 0);
  }

  /** @internal */
  sustain(on: boolean): void {
    if (on) this.begin(NO_CUE);
    else this.#end(({ loop }) => loop);
  }

  protected begin({ target, point, speed }: Cue, waitsIndefinitely = false): void {
    const { src, pitch, fullSpeed, runtime } = this;
    if (!src) this.elementRecord.report({ text: 'has no src, so there is nothing to play.' });
    const strength = speed === null || !fullSpeed ? 1 : Math.min(1, speed / fullSpeed);
    if (!src || strength < MIN_STRENGTH || this.endless || (!this.loop && runtime.alreadyShown(this))) return;
    const { sceneNode } = (this.anchored ? null : target) ?? this;
    const contact = this.positioned || this.loop || (this.from && this.anchored) ? null : point;
    const request: PlayRequest = {
      src,
      node: contact ? null : sceneNode,
      position: contact ?? sceneNode.world.position,
      strength,
      pitch: pitch.min + Math.random() * (pitch.max - pitch.min),
      time: runtime.time,
      waitsIndefinitely: waitsIndefinitely || this.loop,
    };
    this.pendingPlay = true;
    sounds.use(runtime, (system) => system.play(this, request));
  }

  protected halt(): void {
    this.#end(() => true);
  }

  protected override onEnable(): void {
    super.onEnable();
    sounds.use(this.runtime);
    checkSyntax(this, 'pitch-by', this.pitchBy);
    this.#file.point(this.src);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    super.onEdit(changes);
    if (changes.has('pitch-by')) checkSyntax(this, 'pitch-by', this.pitchBy);
    this.#file.point(this.src);
    const outdated = ({ request, flat }: Voice): boolean => request.src !== this.src || flat !== this.flat;
    if (this.#voices.some((voice) => voice.loop && outdated(voice))) {
      this.sustain(false);
      if (this.src) this.sustain(true);
    }
    for (const voice of this.#voices) voice.updateSettings();
  }

  protected override onDisable(): void {
    super.onDisable();
    sounds.use(this.runtime, (system) => system.abandon(this));
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#file.point(null);
  }

  get #voices(): Voice[] {
    return sounds.existing(this.elementRecord.runtime)?.voicesOf(this) ?? [];
  }

  #end(which: (voice: Voice) => boolean): void {
    this.pendingPlay = false;
    sounds.use(this.runtime, (system) => system.stop(this, which));
  }
}
