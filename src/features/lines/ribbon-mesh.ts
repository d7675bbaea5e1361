import { rgba, type Rgba } from '../../core/attributes/color.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { ZERO, type Vector } from '../../math/vector.js';
import { StreamedMesh } from '../../render/instancing/streamed-mesh.js';
import type { RibbonElement } from './ribbon-element.js';

/** How a point is connected to the next one. */
export enum Link {
  None,
  /** With a mitre, so that blended segments never overlap. */
  Mitred,
  /** With round ends, which suit any corner but overlap. */
  Round,
}

/** A ribbon's width and colour at its start and at its end. */
export interface RibbonStyle {
  readonly widths: readonly [number, number];
  readonly colors: readonly [Rgba, Rgba];
}

/** @param fades - Whether it ends transparent, if it has no `end-color`. */
export function styleOf({ width, endWidth, color, endColor, opacity }: RibbonElement, fades: boolean): RibbonStyle {
  const faded = ([red, green, blue, alpha]: Rgba, share: number): Rgba => [red, green, blue, alpha * share];
  const start = faded(rgba(color), opacity);
  const end = endColor ? faded(rgba(endColor), opacity) : faded(start, fades ? 0 : 1);
  // CSS's `transparent` is black, which would darken the fade.
  return {
    widths: [width, endWidth ?? width],
    colors: [start, end[3] || end[0] + end[1] + end[2] ? end : faded(start, 0)],
  };
}

// An instance is the segment from point 1 to point 2 of four in a row: a cap, a body and a cap.
const LAYOUT = {
  corners: [0, 1].flatMap((end) => [end - 1, end].flatMap((cap) => [end, -1, cap, end, 1, cap])),
  triangles: [0, 2, 4].flatMap((i) => [i, i + 1, i + 2, i + 2, i + 1, i + 3]),
  stride: 12,
  offsets: {
    point0: 0,
    facing0: 8,
    point1: 12,
    color1: 16,
    facing1: 20,
    point2: 24,
    color2: 28,
    facing2: 32,
    point3: 36,
  },
};

const VERTEX = /* glsl */ `
attribute vec4 point0, point1, point2, point3; // position, width
attribute vec4 facing0, facing1, facing2; // the normal of a flat ribbon or zero, the link to the next point
attribute vec4 color1, color2;
uniform vec4 viewport;
varying vec4 color;
varying vec2 corner;
#include <fog_pars_vertex>

vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-20));
}

void main() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (facing1.w == ${Link.None}.0) return;
  bool isEnd = position.x > 0.5, isRound = facing1.w == ${Link.Round}.0;
  mat3 turn = mat3(viewMatrix);
  vec4 point = isEnd ? point2 : point1, facing = isEnd ? facing2 : facing1;
  vec4 mvPosition = viewMatrix * vec4(point.xyz, 1.0);
  bool isFlat = facing.xyz != vec3(0.0);
  vec3 face = isFlat ? turn * facing.xyz : isOrthographic ? vec3(0.0, 0.0, 1.0) : unit(-mvPosition.xyz);
  vec3 side = unit(cross(turn * (point2.xyz - point1.xyz), face));
  vec3 ahead = cross(face, side);
  if (!isRound && (isEnd ? facing2.w : facing0.w) != ${Link.None}.0) {
    vec3 other = unit(cross(turn * (isEnd ? point3.xyz - point2.xyz : point1.xyz - point0.xyz), face));
    vec3 mitre = unit(side + other);
    if (dot(side, other) > -0.8) side = mitre / max(dot(mitre, side), 0.5);
  }
  float pixel = 2.0 * (isOrthographic ? 1.0 : abs(mvPosition.z)) / (projectionMatrix[1][1] * viewport.w);
  float width = max(point.w, pixel);
  corner = vec2(position.y, isRound ? position.z : 0.0);
  mvPosition.xyz += (side * corner.x + ahead * corner.y) * width / 2.0;
  gl_Position = projectionMatrix * mvPosition;
  color = isEnd ? color2 : color1;
  color.a *= point.w / width;
  #include <fog_vertex>
}
`;

const FRAGMENT = /* glsl */ `
varying vec4 color;
varying vec2 corner;
#include <fog_pars_fragment>

void main() {
  if (color.a < 0.004 || (abs(corner.y) > 0.01 && dot(corner, corner) > 1.0)) discard;
  gl_FragColor = sRGBTransferEOTF(clamp(color, 0.0, 1.0));
  #include <colorspace_fragment>
  #include <fog_fragment>
}
`;

/** Any number of ribbons in one draw call. */
export class RibbonMesh {
  readonly #mesh: StreamedMesh;
  #empty = true;

  constructor(runtime: Runtime, renderOrder: number, depthWrite = false) {
    const parameters = { vertexShader: VERTEX, fragmentShader: FRAGMENT, depthWrite };
    this.#mesh = new StreamedMesh(runtime, LAYOUT, renderOrder, parameters);
  }

  /**
   * Adds a point. The last one of a ribbon has `Link.None`.
   * @param share - How far it is from the ribbon's start, 0, to its end, 1.
   * @param facing - The normal of a flat ribbon, or null to face the camera.
   */
  add(at: Vector, link: Link, { widths, colors }: RibbonStyle, share: number, facing: Vector | null): void {
    if (this.#empty) this.#pad();
    this.#empty = false;
    let i = this.#mesh.add();
    const { data } = this.#mesh;
    const { x, y, z } = facing ?? ZERO;
    data[i++] = at.x;
    data[i++] = at.y;
    data[i++] = at.z;
    data[i++] = widths[0] + (widths[1] - widths[0]) * share;
    for (let channel = 0; channel < 4; channel++)
      data[i++] = colors[0][channel] + (colors[1][channel] - colors[0][channel]) * share;
    data[i++] = x;
    data[i++] = y;
    data[i++] = z;
    data[i] = link;
  }

  /** Draws the points that were added since the last call, in place of the earlier ones. */
  flush(): void {
    if (!this.#empty) this.#pad();
    this.#empty = true;
    this.#mesh.flush();
  }

  dispose(): void {
    this.#mesh.dispose();
  }

  /** The first and the last segment each read one point beyond the ribbons. */
  #pad(): void {
    const at = this.#mesh.add();
    this.#mesh.data.fill(0, at, at + LAYOUT.stride);
  }
}
