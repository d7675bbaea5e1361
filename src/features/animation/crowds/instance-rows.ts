import { DataTexture, FloatType, RedFormat, RGBAFormat } from 'three';

/** The whole texture is uploaded in each frame, so it grows in small steps. */
const GROWTH = 1.25;

/** Every WebGL 2 device allows a texture of this height. */
export const MAX_ROWS = 2048;

/** A float texture with one row for each instance of a batch. */
export class InstanceRows {
  /** Numbers in a row. */
  readonly width: number;
  data = new Float32Array();
  texture: DataTexture;
  readonly #channels: 1 | 4;

  constructor(texels: number, channels: 1 | 4) {
    this.width = texels * channels;
    this.#channels = channels;
    this.texture = this.#createTexture(1);
  }

  reserve(rows: number): void {
    if (rows * this.width <= this.data.length) return;
    this.texture.dispose();
    this.texture = this.#createTexture(Math.min(MAX_ROWS, Math.ceil(rows * GROWTH)));
  }

  #createTexture(rows: number): DataTexture {
    const data = new Float32Array(rows * this.width);
    data.set(this.data);
    const format = this.#channels === 4 ? RGBAFormat : RedFormat;
    const texture = new DataTexture((this.data = data), this.width / this.#channels, rows, format, FloatType);
    texture.needsUpdate = true;
    return texture;
  }
}
