import { OrthographicCamera, Vector3 } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { language } from '../../expressions/language.js';
import { Scope } from '../../expressions/scope.js';
import { copy } from '../../math/vector.js';
import { View } from '../../render/renderer/view.js';
import { Buses } from './buses.js';
import { AudioOutput } from './output.js';
import type { StageSound } from './stage-sound.js';
import { Voice, type PlayRequest } from './voice.js';

/** Limits on simultaneous voices. Loops have a separate limit, so that many ambient loops cannot silence one-shots. */
const MAX_VOICES = { loops: 12, shots: 20, shotsOfOneFile: 8 };
/** Game seconds for which a sound waits for its file. Any later, it would seem unrelated to its cause. */
const MAX_START_DELAY = 1;
/** A playing loop keeps its voice until a silent one is this many times as loud, so that two do not keep swapping. */
const LOOP_HYSTERESIS = 1.25;

const bearing = new Vector3();

function lowestPriority(voices: readonly Voice[]): Voice {
  return voices.reduce((least, voice) => (voice.priority < least.priority ? voice : least));
}

/** Plays a stage's sounds, with the camera as the listener. */
export default class Sounds implements System {
  static readonly id = 'sounds';
  readonly buses: Buses;
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #output: AudioOutput;
  readonly #voices = new Set<Voice>();

  constructor(runtime: Runtime) {
    const { stage, signal } = runtime;
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.buses = new Buses(runtime, () => this.update());
    this.#output = new AudioOutput(stage.ownerDocument, signal, () => this.update());
    stage.ownerDocument.addEventListener('visibilitychange', () => this.update(), { signal });
    this.update();
  }

  voicesOf(element: StageSound): Voice[] {
    return [...this.#voices].filter((voice) => voice.element === element);
  }

  play(element: StageSound, request: PlayRequest): void {
    if (!request.waitsIndefinitely && !this.#output.input) return;
    // The camera is not positioned until the first frame.
    if (!this.#view.frames && this.#runtime.started) this.#runtime.sync();
    const voice = new Voice(element, request);
    this.buses.check(element);
    this.#locate(voice);
    this.#voices.add(voice);
    const stolen = voice.loop ? null : this.#voiceToSteal(voice);
    if (stolen) this.end(stolen);
    if (stolen === voice) return;
    element.elementRecord.setState('playing', true);
    const file = voice.file.value;
    if (file.value) this.update();
    else void file.done.then(() => this.#voices.has(voice) && this.update());
  }

  /** Ends some of an element's voices. */
  stop(element: StageSound, which: (voice: Voice) => boolean): void {
    for (const voice of this.voicesOf(element).filter(which)) this.end(voice);
  }

  /** Called when the element is deactivated. Sounds that have started play to their end at their last position. */
  abandon(element: StageSound): void {
    this.stop(element, ({ sounding, request }) => request.waitsIndefinitely && !sounding);
    for (const voice of this.voicesOf(element)) voice.attached = false;
  }

  end(voice: Voice): void {
    this.#voices.delete(voice);
    voice.silence();
    voice.file.release();
    voice.element.elementRecord.setState('playing', this.voicesOf(voice.element).length > 0);
  }

  /** Applies the stage's pause and volume, positions the voices, and starts those that are ready. */
  update(): void {
    const { paused, timeScale, volume, ownerDocument } = this.#runtime.stage;
    const frozen = paused || timeScale === 0;
    // A suspended context keeps every voice where it is. While one must go on, the others are held one by one.
    const playsOn = frozen && [...this.#voices].some(({ element }) => element.whilePaused);
    for (const voice of this.#voices) {
      if (!frozen || voice.element.whilePaused) voice.held = false;
      else if (playsOn) voice.hold();
    }
    this.#output.set((!frozen || playsOn) && !ownerDocument.hidden, volume);
    if (!this.#voices.size) return;
    let loops = 0;
    for (const voice of this.#voices) {
      const { file, request } = voice;
      const waiting = !voice.sounding && !voice.offset;
      const late = waiting && !request.waitsIndefinitely && this.#runtime.time - request.time > MAX_START_DELAY;
      voice.setBusVolume(this.buses.volumeOf(voice.element.bus));
      this.#locate(voice);
      if (voice.attached) voice.bend(this.#pitchFactorOf(voice.element));
      if (late || file.value.failure !== null) this.end(voice);
      else if (voice.loop) loops++;
      else this.#start(voice);
    }
    if (loops > MAX_VOICES.loops) this.#assignLoopVoices();
    else for (const voice of this.#voices) this.#start(voice);
  }

  draw(): void {
    this.update();
  }

  load(_state: undefined, restarting: boolean): void {
    // The click of a "Play again" button is heard to its end.
    const lasts = ({ element, loop }: Voice): boolean => element.whilePaused && !element.autoplay && !loop;
    if (restarting) for (const voice of this.#voices) if (!lasts(voice)) this.end(voice);
  }

  dispose(): void {
    for (const voice of this.#voices) this.end(voice);
    this.#output.close();
  }

  #start(voice: Voice): void {
    const buffer = voice.file.value.value;
    const input = buffer && !voice.sounding && !voice.held ? this.#output.input : null;
    if (buffer && input) voice.start(buffer, input, () => this.end(voice));
  }

  #assignLoopVoices(): void {
    const score = ({ priority, sounding }: Voice): number => (sounding ? priority * LOOP_HYSTERESIS : priority);
    const loops = [...this.#voices].filter(({ loop }) => loop).sort((a, b) => score(b) - score(a));
    loops.forEach((voice, rank) => (rank < MAX_VOICES.loops ? this.#start(voice) : voice.silence()));
  }

  /** The voice to stop if a new one exceeds a limit. This may be the new voice itself. */
  #voiceToSteal(voice: Voice): Voice | null {
    const shots = [voice, ...[...this.#voices].filter((other) => !other.loop && other !== voice)];
    const alike = shots.filter(({ file }) => file.value === voice.file.value);
    if (alike.length > MAX_VOICES.shotsOfOneFile) return lowestPriority(alike);
    return shots.length > MAX_VOICES.shots ? lowestPriority(shots) : null;
  }

  #pitchFactorOf(element: StageSound): number {
    const { pitchBy } = element;
    if (!pitchBy || !language.value) return 1;
    const scope = new Scope(this.#runtime, element);
    const value = scope.valueIn('pitch-by', pitchBy);
    if (typeof value === 'number' && Number.isFinite(value)) return value;
    if (value !== undefined) scope.report('pitch-by', pitchBy, 'expected it to give a number; using 1.');
    return 1;
  }

  #locate(voice: Voice): void {
    if (voice.flat) return;
    const { eye, focus } = this.#view;
    const { node } = voice.request;
    if (node && voice.attached) copy(node.world.position, voice.position);
    bearing.copy(voice.position).applyMatrix4(eye.matrixWorldInverse);
    // An orthographic view has no real distance, so put the listener where a perspective camera would see as much.
    if (eye instanceof OrthographicCamera) bearing.z += focus - (eye.top - eye.bottom) / 2;
    voice.place(bearing);
  }
}
