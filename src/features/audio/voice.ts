import { soundFiles } from '../../assets/formats/sound-files.js';
import { copy, equal, length, vec3, type Vec3, type Vector } from '../../math/vector.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import type { StageSound } from './stage-sound.js';

/** Seconds in which a level or a place gets most of the way to a new value. A jump would click. */
const GLIDE = 0.01;
/** Seconds from the start of a fade until it is too faint to hear. */
const FADE = 8 * GLIDE;

/** What one play of a sound is given. */
export interface PlayRequest {
  readonly src: string;
  /** What it follows while its element is in the game. */
  readonly node: SceneNode | null;
  readonly position: Vector;
  /** From 0 to 1, by how hard the hit was. */
  readonly strength: number;
  readonly pitch: number;
  /** The stage's time when it was asked for. */
  readonly time: number;
  /** It waits for its file and for the first gesture, however long they take. */
  readonly patient: boolean;
}

interface Nodes {
  readonly source: AudioBufferSourceNode;
  readonly gain: GainNode;
  readonly panner: PannerNode | null;
  readonly started: number;
}

/** One play of a sound, from when it is asked for until it ends. It makes no sound until `sound` is called. */
export class Voice {
  readonly element: StageSound;
  readonly take: PlayRequest;
  readonly file: ReturnType<typeof soundFiles.acquire>;
  readonly flat: boolean;
  readonly #range: number;
  /** In the world. */
  readonly position: Vec3;
  loop: boolean;
  /** Its element is still in the game. */
  attached = true;
  #volume: number;
  /** As the ear has it: x to the right, z to the back. */
  readonly #bearing = vec3();
  #nodes: Nodes | null = null;

  constructor(element: StageSound, take: PlayRequest) {
    this.element = element;
    this.take = take;
    this.file = soundFiles.acquire(take.src, element.baseURI);
    this.flat = element.flat;
    this.#range = element.range;
    this.position = copy(take.position);
    this.loop = element.loop;
    this.#volume = element.volume;
  }

  get sounding(): boolean {
    return this.#nodes !== null;
  }

  /** How much it would be missed: its level at the ear and, unless it loops, the share of it that is still to come. */
  get weight(): number {
    const nearness = this.flat ? 1 : this.#range / Math.max(this.#range, length(this.#bearing));
    const { source, started = 0 } = this.#nodes ?? {};
    const seconds = source && !this.loop ? (source.context.currentTime - started) * this.take.pitch : 0;
    return this.#level * nearness * Math.max(0, 1 - seconds / (source?.buffer?.duration ?? 1));
  }

  /** Takes over its element's volume, and whether it loops. */
  retune(): void {
    this.#volume = this.element.volume;
    this.loop = this.element.loop;
    if (!this.#nodes) return;
    const { source, gain } = this.#nodes;
    source.loop = this.loop;
    gain.gain.setTargetAtTime(this.#level, gain.context.currentTime, GLIDE);
  }

  place(bearing: Vector): void {
    if (equal(bearing, this.#bearing)) return;
    copy(bearing, this.#bearing);
    const panner = this.#nodes?.panner;
    if (!panner) return;
    const now = panner.context.currentTime;
    panner.positionX.setTargetAtTime(bearing.x, now, GLIDE);
    panner.positionY.setTargetAtTime(bearing.y, now, GLIDE);
    panner.positionZ.setTargetAtTime(bearing.z, now, GLIDE);
  }

  sound(buffer: AudioBuffer, output: AudioNode, ended: () => void): void {
    const { context } = output;
    const { x: positionX, y: positionY, z: positionZ } = this.#bearing;
    const source = new AudioBufferSourceNode(context, { buffer, loop: this.loop, playbackRate: this.take.pitch });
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
    source.start();
    this.#nodes = { source, gain, panner, started: context.currentTime };
  }

  silence(): void {
    if (!this.#nodes) return;
    const { source, gain, started } = this.#nodes;
    const { currentTime, state } = gain.context;
    this.#nodes = null;
    // What is paused, or has not been heard yet, must not come back for the length of a fade.
    if (state !== 'running' || currentTime === started) source.stop();
    else {
      gain.gain.setTargetAtTime(0, currentTime, GLIDE);
      source.stop(currentTime + FADE);
    }
  }

  get #level(): number {
    return this.#volume * this.take.strength;
  }
}
