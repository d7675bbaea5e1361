import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, NearestFilter } from 'three';
import type { Texture, WebGLProgramParametersWithUniforms } from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import { bleedColors } from '../../assets/images/color-bleed.js';
import { pictureOf } from '../../assets/images/pictures.js';
import type { Point } from '../../math/vector.js';
import { beforeMain, replaceInShader } from '../../render/materials/shader-source.js';
import { pageRenderer } from '../../render/renderer/page-renderer.js';
import { blankCanvas } from '../overlay/canvas.js';
import { drawFrame, frameSize } from './sheet-frames.js';

/** Every WebGL 2 device allows this many layers in a texture. */
export const LAYERS_PER_PAGE = 256;

/** A sheet as array textures with one frame in each layer, so that neither filtering nor mipmaps mix two frames. */
export class FrameLayers {
  static readonly #cache = new Cache<FrameLayers>((layers) => layers.#pages.forEach((page) => page.dispose()));
  readonly #sheet: Texture;
  readonly #grid: Point;
  readonly #pixelated: boolean;
  readonly #pages = new Map<number, DataArrayTexture>();

  private constructor(sheet: Texture, grid: Point, pixelated: boolean) {
    this.#sheet = sheet;
    this.#grid = grid;
    this.#pixelated = pixelated;
  }

  static acquire(sheet: Texture, grid: Point, pixelated: boolean): Lease<FrameLayers> {
    return this.#cache.acquire(`${sheet.id} ${grid.x} ${grid.y} ${pixelated}`, () => new this(sheet, grid, pixelated));
  }

  /** The texture that has a frame. Its first row is the frame's top. */
  pageOf(frame: number): DataArrayTexture {
    const first = frame - (frame % LAYERS_PER_PAGE);
    const page = this.#pages.get(first) ?? this.#build(first);
    this.#pages.set(first, page);
    return page;
  }

  #build(first: number): DataArrayTexture {
    const [grid, picture] = [this.#grid, pictureOf(this.#sheet)];
    const size = frameSize(picture, grid);
    const most = pageRenderer()?.three.capabilities.maxTextureSize ?? 1;
    const [width, height] = [Math.min(size.x, most), Math.min(size.y, most)];
    const count = Math.min(LAYERS_PER_PAGE, grid.x * grid.y - first);
    const data = new Uint8Array(width * height * 4 * count);
    const context = blankCanvas(width, height, true);
    for (let layer = 0; layer < count; layer++) {
      drawFrame(context, picture, grid, first + layer);
      const pixels = context.getImageData(0, 0, width, height);
      bleedColors(pixels);
      data.set(pixels.data, layer * pixels.data.length);
    }
    return Object.assign(new DataArrayTexture(data, width, height, count), {
      colorSpace: this.#sheet.colorSpace,
      anisotropy: this.#sheet.anisotropy,
      magFilter: this.#pixelated ? NearestFilter : LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: true,
      needsUpdate: true,
    });
  }
}

/** Makes a material read its `map` as an array texture, at the layer that the attribute `layer` gives. */
export function readLayers(shader: WebGLProgramParametersWithUniforms): void {
  const vertex = beforeMain(shader.vertexShader, 'in float layer; flat out float frameLayer;');
  shader.vertexShader = replaceInShader(vertex, '#include <uv_vertex>', '#include <uv_vertex>\nframeLayer = layer;');
  const declarations = 'uniform highp sampler2DArray map; flat in float frameLayer;';
  const fragment = replaceInShader(shader.fragmentShader, '#include <map_pars_fragment>', declarations);
  const read = 'diffuseColor *= texture(map, vec3(vMapUv, frameLayer));';
  shader.fragmentShader = replaceInShader(fragment, '#include <map_fragment>', read);
}
