import { Color, Vector3 } from 'three';
import type { Model, ModelMesh } from '../../assets/geometry/model.js';
import { sizeOf } from '../../math/bounds.js';
import { AXES, type Axis, type Vector } from '../../math/vector.js';
import { colorOf } from '../../render/materials/materials.js';
import type { MaterialParams } from '../../scene/shapes/appearance.js';
import { blankCanvas } from '../overlay/canvas.js';

/** Pixels along each side of a picture. */
const SIZE = 128;

/** A model as it looks from far along one of its axes. */
export interface Likeness {
  readonly image: HTMLCanvasElement;
  /** Its top left, top right and bottom left corners, in the model's space. */
  readonly corners: readonly Vector[];
  /** The mean of its colours. */
  readonly color: string;
}

/** By the side that is seen and the element's paint. */
const likenesses = new WeakMap<Model, Map<string, Likeness>>();
/** A tween may give a model a new tint in every frame. */
const MAX_KEPT = 16;

const hasColors = ({ geometry, material }: ModelMesh): boolean =>
  material?.vertexColors === true && geometry.hasAttribute('color');

export function hasVertexColors({ meshes }: Model, { texture, custom }: MaterialParams): boolean {
  return !texture && meshes.some((mesh) => hasColors(mesh) && !custom?.has(mesh.material));
}

function draw({ meshes, bounds }: Model, params: MaterialParams, axis: Axis, sign: number): Likeness {
  const [across, down] = AXES.filter((other) => other !== axis);
  const { min, max } = bounds;
  const size = sizeOf(bounds);
  const image = new ImageData(SIZE, SIZE);
  const depths = new Float32Array(SIZE * SIZE).fill(-Infinity);
  const [point, color, tint] = [new Vector3(), new Color(), new Color()];
  for (const mesh of meshes) {
    const { points, indices, geometry } = mesh;
    const colors = hasColors(mesh) ? geometry.getAttribute('color') : null;
    colorOf(mesh.material, params, tint);
    const cornerAt = (at: number): number[] => {
      point.fromArray(points, 3 * indices[at]);
      (colors ? color.fromBufferAttribute(colors, indices[at]) : color.setScalar(1))
        .multiply(tint)
        .convertLinearToSRGB();
      const [x, y] = [across, down].map((side) => (SIZE * (point[side] - min[side])) / size[side] - 0.5);
      return [x, y, sign * point[axis], color.r, color.g, color.b];
    };
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [cornerAt(i), cornerAt(i + 1), cornerAt(i + 2)];
      const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
      for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); area && y <= Math.max(a[1], b[1], c[1]); y++) {
        for (let x = Math.ceil(Math.min(a[0], b[0], c[0])); x <= Math.max(a[0], b[0], c[0]); x++) {
          const s = ((x - a[0]) * (c[1] - a[1]) - (y - a[1]) * (c[0] - a[0])) / area;
          const t = ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / area;
          const mixed = (part: number): number => a[part] + s * (b[part] - a[part]) + t * (c[part] - a[part]);
          const at = y * SIZE + x;
          if (Math.min(s, t, 1 - s - t) < -1e-6 || mixed(2) <= depths[at]) continue;
          depths[at] = mixed(2);
          image.data.set([255 * mixed(3), 255 * mixed(4), 255 * mixed(5), 255], 4 * at);
        }
      }
    }
  }
  const sums = [0, 0, 0, 0];
  image.data.forEach((byte, i) => (sums[i % 4] += byte));
  const context = blankCanvas(SIZE, SIZE);
  context.putImageData(image, 0, 0);
  return {
    image: context.canvas,
    corners: [min, { ...min, [across]: max[across] }, { ...min, [down]: max[down] }],
    color: `rgb(${sums
      .slice(0, 3)
      .map((sum) => Math.round((255 * sum) / (sums[3] || 1)))
      .join(' ')})`,
  };
}

/** A picture of a model's vertex colours, from the side that is nearest to `toward` in its own space. */
export function likenessOf(model: Model, params: MaterialParams, toward: Vector): Likeness {
  const axis = AXES.reduce((best, each) => (Math.abs(toward[each]) > Math.abs(toward[best]) ? each : best));
  const sign = toward[axis] < 0 ? -1 : 1;
  const customColors = [...(params.custom?.values() ?? [])].map(({ color }) => color);
  const key = [axis, sign, params.color, ...(params.recolor ?? []), ...customColors].join();
  const known = likenesses.get(model) ?? new Map<string, Likeness>();
  const likeness = known.get(key) ?? draw(model, params, axis, sign);
  if (known.size > MAX_KEPT) known.clear();
  likenesses.set(model, known.set(key, likeness));
  return likeness;
}
