import { soundFiles } from '../../assets/formats/sound-files.js';
import { clamp, copy, equal, length, vec3, type Vec3, type Vector } from '../../math/vector.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import type { StageSound } from './stage-sound.js';

/** The time constant, in seconds, for changes of gain and position. An instant change would click. */
const SMOOTHING_TIME = 0.01;
/** Seconds from the start of a fade until it is too faint to hear. */
const FADE = 8 * SMOOTHING_TIME;

/** The parameters of one playback of a sound. */
export interface PlayRequest {
  readonly src: string;
  /** The node that the sound follows while its element is active. */
  readonly node: SceneNode | null;
  readonly position: Vector;
  /** From 0 to 1, by how hard the hit was. */
  readonly strength: number;
  readonly pitch: number;
  /** The stage's time when the sound was requested. */
  readonly time: number;
  /** Whether the sound waits for its file and for the first user gesture, however long they take. */
  readonly waitsIndefinitely: boolean;
}

interface Nodes {
  readonly source: AudioBufferSourceNode;
  readonly gain: GainNode;
  readonly panner: PannerNode | null;
  readonly started: number;
}

/** One playback of a sound, from its request to its end. It is silent until `start` is called. */
export class Voice {
  readonly element: StageSound;
  readonly request: PlayRequest;
  readonly file: ReturnType<typeof soundFiles.acquire>;
  readonly flat: boolean;
  readonly #range: number;
  /** In world space. */
  readonly position: Vec3;
  loop: boolean;
  /** Whether its element is still active. */
  attached = true;
  /** True while it waits for the end of a pause that other sounds play through. */
  held = false;
  /** Seconds of the file that were played before it was last held. */
  offset = 0;
  #volume: number;
  #busVolume = 1;
  #pitchFactor = 1;
  /** The position relative to the listener: x to the right, z to the back. */
  readonly #bearing = vec3();
  #nodes: Nodes | null = null;

  constructor(element: StageSound, request: PlayRequest) {
    this.element = element;
    this.request = request;
    this.file = soundFiles.acquire(request.src, element.baseURI);
    this.flat = element.flat;
    this.#range = element.range;
    this.position = copy(request.position);
    this.loop = element.loop;
    this.#volume = element.volume;
  }

  get sounding(): boolean {
    return this.#nodes !== null;
  }

  /** The level at the listener, multiplied (unless it loops) by the fraction that remains to be played. */
  get priority(): number {
    const nearness = this.flat ? 1 : this.#range / Math.max(this.#range, length(this.#bearing));
    const { source, started = 0 } = this.#nodes ?? {};
    const seconds = source && !this.loop ? this.offset + (source.context.currentTime - started) * this.#rate : 0;
    return this.#level * nearness * Math.max(0, 1 - seconds / (source?.buffer?.duration ?? 1));
  }

  /** Copies `volume` and `loop` from its element. */
  updateSettings(): void {
    this.#volume = this.element.volume;
    this.loop = this.element.loop;
    if (this.#nodes) this.#nodes.source.loop = this.loop;
    this.#applyLevel();
  }

  setBusVolume(volume: number): void {
    if (volume === this.#busVolume) return;
    this.#busVolume = volume;
    this.#applyLevel();
  }

  /** Multiplies its pitch. */
  bend(factor: number): void {
    if (factor === this.#pitchFactor) return;
    this.#pitchFactor = factor;
    const source = this.#nodes?.source;
    source?.playbackRate.setTargetAtTime(this.#rate, source.context.currentTime, SMOOTHING_TIME);
  }

  /** Silences it, so that `start` continues from the same place. */
  hold(): void {
    this.held = true;
    if (!this.#nodes) return;
    const { source, started } = this.#nodes;
    this.offset += (source.context.currentTime - started) * this.#rate;
    this.silence();
  }

  place(bearing: Vector): void {
    if (equal(bearing, this.#bearing)) return;
    copy(bearing, this.#bearing);
    const panner = this.#nodes?.panner;
    if (!panner) return;
    const now = panner.context.currentTime;
    panner.positionX.setTargetAtTime(bearing.x, now, SMOOTHING_TIME);
    panner.positionY.setTargetAtTime(bearing.y, now, SMOOTHING_TIME);
    panner.positionZ.setTargetAtTime(bearing.z, now, SMOOTHING_TIME);
  }

  start(buffer: AudioBuffer, output: AudioNode, ended: () => void): void {
    const { context } = output;
    const { x: positionX, y: positionY, z: positionZ } = this.#bearing;
    const source = new AudioBufferSourceNode(context, { buffer, loop: this.loop, playbackRate: this.#rate });
    const gain = new GainNode(context, { gain: this.#level });
    const panner = this.flat
      ? null
      : new PannerNode(context, { refDistance: this.#range, positionX, positionY, positionZ });
    source.connect(gain);
    const last = panner ? gain.connect(panner) : gain;
    last.connect(output);
    source.onended = () => {
      last.disconnect();
      if (this.#nodes?.source === source) ended();
    };
    source.start(0, this.loop ? this.offset % buffer.duration : this.offset);
    this.#nodes = { source, gain, panner, started: context.currentTime };
  }

  silence(): void {
    if (!this.#nodes) return;
    const { source, gain, started } = this.#nodes;
    const { currentTime, state } = gain.context;
    this.#nodes = null;
    // Stop at once if paused or not yet audible, or the sound would be heard later for the length of the fade.
    if (state !== 'running' || currentTime === started) source.stop();
    else {
      gain.gain.setTargetAtTime(0, currentTime, SMOOTHING_TIME);
      source.stop(currentTime + FADE);
    }
  }

  #applyLevel(): void {
    const gain = this.#nodes?.gain;
    gain?.gain.setTargetAtTime(this.#level, gain.context.currentTime, SMOOTHING_TIME);
  }

  get #rate(): number {
    return clamp(this.request.pitch * this.#pitchFactor, 0.05, 16);
  }

  get #level(): number {
    return this.#volume * this.#busVolume * this.request.strength;
  }
}
