import type { Texture } from 'three';
import { rgba } from '../../core/attributes/color.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { rotate } from '../../math/rotation.js';
import { RIGHT, set, UP, vec3 } from '../../math/vector.js';
import { StreamedMesh } from '../../render/instancing/streamed-mesh.js';
import { DRAW_ORDER } from '../../render/renderer/draw-order.js';
import { readOutline } from '../../scene/outline.js';
import { SPREAD } from './run-painter.js';
import type { TextBlock } from './text-block.js';

/** In ems, as for `stroke-width`. */
const MAX_OUTLINE = 0.15;

const LAYOUT = {
  corners: [0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0],
  triangles: [0, 1, 2, 0, 2, 3],
  stride: 24,
  offsets: { origin: 0, across: 4, upward: 8, ink: 12, box: 16, source: 20 },
};

const VERTEX = /* glsl */ `
attribute vec4 origin; // position, outline width in ems or 0 for the letters themselves
attribute vec4 across; // one em to the right, 1 for a billboard
attribute vec4 upward; // one em up, 1 if it is on top
attribute vec4 ink, box, source;
varying vec4 color;
flat varying vec4 bounds;
varying vec2 texel, place;
flat varying float swell;
#include <fog_pars_vertex>

void main() {
  place = mix(box.xy, box.zw, position.xy);
  vec3 offset = across.xyz * place.x + upward.xyz * place.y;
  vec4 mvPosition = viewMatrix * vec4(origin.xyz, 1.0);
  mvPosition.xyz += across.w > 0.0 ? offset : mat3(viewMatrix) * offset;
  gl_Position = projectionMatrix * mvPosition;
  if (upward.w > 0.0) gl_Position.z = mix(gl_Position.z, -gl_Position.w, 0.9999) + 0.001 * gl_Position.w;
  texel = mix(source.xy, source.zw, position.xy);
  bounds = source;
  color = ink;
  swell = origin.w;
  #include <fog_vertex>
}
`;

// Four samples in each pixel keep small and slanted text from sparkling. Colours are in sRGB, as in CSS.
const FRAGMENT = /* glsl */ `
uniform sampler2D atlas;
varying vec4 color;
flat varying vec4 bounds;
varying vec2 texel, place;
flat varying float swell;
#include <fog_pars_fragment>

void main() {
  vec2 size = vec2(textureSize(atlas, 0)), right = dFdx(texel), down = dFdy(texel), turn = vec2(0.125, 0.375);
  float blur = min(0.6 * sqrt(length(dFdx(place)) * length(dFdy(place))), ${2 * SPREAD} - 2.0 * swell);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4; i++) {
    vec4 field = textureLod(atlas, clamp(texel + right * turn.x + down * turn.y, bounds.xy, bounds.zw) / size, 0.0);
    float inside = (field.a * 2.0 - 1.0) * ${SPREAD} + swell;
    float cover = clamp(inside / blur + 0.5, 0.0, 1.0);
    sum += vec4(swell == 0.0 && field.r > 0.002 ? field.rgb : color.rgb, 1.0) * cover;
    turn = vec2(-turn.y, turn.x);
  }
  if (sum.a < 0.01) discard;
  gl_FragColor = sRGBTransferEOTF(vec4(sum.rgb / sum.a, color.a * sum.a / 4.0));
  #include <colorspace_fragment>
  #include <fog_fragment>
}
`;

const [across, upward] = [vec3(), vec3()];
/** The part of a record that all the tiles of one text share. */
const shared = new Float32Array(LAYOUT.offsets.box);

/** All the text of a stage, in one draw call. */
export class TextMesh {
  readonly #atlas = { value: null as Texture | null };
  readonly #mesh: StreamedMesh;

  constructor(runtime: Runtime) {
    this.#mesh = new StreamedMesh(runtime, LAYOUT, DRAW_ORDER.text, {
      uniforms: { atlas: this.#atlas },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
    });
  }

  /** Draws these blocks, in this order. */
  fill(blocks: readonly TextBlock[], atlas: Texture): void {
    this.#atlas.value = atlas;
    for (const block of blocks) {
      const { color, stroke, strokeWidth, outline } = block.element;
      const inPixels = outline ? readOutline(outline) : undefined;
      // All of a text's outline goes behind all of its letters.
      if (stroke && strokeWidth) this.#write(block, stroke, strokeWidth);
      else if (inPixels?.width)
        this.#write(block, inPixels.color, Math.min(inPixels.width / block.shownSize, MAX_OUTLINE));
      this.#write(block, color, 0);
    }
    this.#mesh.flush();
  }

  dispose(): void {
    this.#mesh.dispose();
  }

  #write({ element, pose, quads }: TextBlock, color: string, swell: number): void {
    const { size, billboard, inFront, opacity } = element;
    const { position, rotation, scale } = pose;
    if (billboard) {
      set(across, Math.sign(scale.x), 0, 0);
      set(upward, 0, Math.sign(scale.y), 0);
    } else {
      rotate(RIGHT, rotation, across);
      rotate(UP, rotation, upward);
    }
    const [wide, tall] = [size * scale.x, size * scale.y];
    shared.set([position.x, position.y, position.z, swell]);
    shared.set([across.x * wide, across.y * wide, across.z * wide, Number(billboard)], LAYOUT.offsets.across);
    shared.set([upward.x * tall, upward.y * tall, upward.z * tall, Number(inFront)], LAYOUT.offsets.upward);
    shared.set(rgba(color), LAYOUT.offsets.ink);
    shared[LAYOUT.offsets.ink + 3] *= opacity;
    for (const quad of quads) {
      const at = this.#mesh.add();
      this.#mesh.data.set(shared, at);
      this.#mesh.data.set(quad, at + shared.length);
    }
  }
}
