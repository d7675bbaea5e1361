import { Box3, Color, Matrix4, Sphere, Vector3 } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { Range } from '../../core/attributes/parsers.js';
import { cornersOf } from '../../math/bounds.js';
import type { Pose } from '../../math/pose.js';
import { mixBits } from '../../math/random.js';
import { length } from '../../math/vector.js';
import { PassTier, type Batch, type Instance } from '../../render/instancing/batch.js';
import { toMatrix } from '../../render/instancing/draw-proxies.js';
import { colorOf } from '../../render/materials/materials.js';
import type { RenderSystem } from '../../render/render-system.js';
import type { Appearance } from '../../scene/shapes/appearance.js';
import type { Prototype } from './prototype.js';
import type { Sights } from './sights.js';

/** Copies are culled in squares of about this many, and in at most this many squares along a side. */
const CELL = { copies: 24, across: 24 };

/** The instances of one part in one square. They are shown and hidden together. */
interface Cell {
  readonly sphere: Sphere;
  /** The radius of its largest copy. */
  readonly reach: number;
  readonly drawDistance: number;
  readonly instances: readonly Instance[];
  tier: PassTier;
}

/** The mean colour of a model's vertices, in CSS. */
function meanColorOf({ fittedModel: { model }, materialParams }: Appearance): string {
  const [sum, vertex] = [new Color(0), new Color()];
  let count = 0;
  for (const { geometry, material, points } of model.meshes) {
    const own = colorOf(material, materialParams);
    const colors = material?.vertexColors ? geometry.attributes.color : undefined;
    for (let i = 0; i < points.length / 3; i++, count++)
      sum.add(colors ? vertex.fromBufferAttribute(colors, i).multiply(own) : own);
  }
  return sum.multiplyScalar(1 / count).getStyle();
}

/** Groups poses by the square that they are in. */
function squaresOf(poses: readonly Pose[], box: Box3): Pose[][] {
  const [width, depth] = [box.max.x - box.min.x, box.max.z - box.min.z];
  const side = Math.max(
    Math.sqrt((width * depth * CELL.copies) / poses.length),
    Math.max(width, depth, 1) / CELL.across,
  );
  const squares = new Map<number, Pose[]>();
  for (const pose of poses) {
    const [column, row] = (['x', 'z'] as const).map((axis) => Math.floor((pose.position[axis] - box.min[axis]) / side));
    const key = column * 2 * CELL.across + row;
    squares
      .set(key, squares.get(key) ?? [])
      .get(key)
      ?.push(pose);
  }
  return [...squares.values()];
}

/** Draws a prototype at many poses: one draw call for each of its meshes, whatever their number. */
export class Instances {
  /** Around all that is drawn, in the world. */
  readonly box = new Box3();
  /** The radius of a copy of scale 1, seen from above, and its mean colour. */
  readonly look = { radius: 0, color: 'white' };
  readonly #leases: Lease<Batch>[] = [];
  readonly #cells: Cell[] = [];

  constructor(renderSystem: RenderSystem, parts: Prototype['drawnParts'], poses: readonly Pose[], shade: Range) {
    const point = new Vector3();
    const around = (some: readonly Pose[]): Box3 =>
      some.reduce((box, { position }) => box.expandByPoint(point.copy(position)), new Box3());
    const squares = squaresOf(poses, around(poses));
    const [copy, matrix, color] = [new Matrix4(), new Matrix4(), new Color()];
    for (const { appearance, pose } of parts) {
      const { fittedModel, materialParams, drawDistance } = appearance;
      const placed = placeFittedModel(fittedModel, pose);
      const mirrored = placed.scale.x * placed.scale.y * placed.scale.z < 0;
      const corners = cornersOf(fittedModel.model.bounds, placed);
      const meshes = fittedModel.model.meshes.map((mesh) => {
        const lease = renderSystem.acquireBatch(mesh, { appearance, mirrored, lodGeometries: null }, 'scatter');
        this.#leases.push(lease);
        const local = toMatrix(placed, new Matrix4()).multiply(mesh.matrix ?? new Matrix4());
        return { batch: lease.value, local, own: colorOf(mesh.material, materialParams) };
      });
      const radius = Math.max(...corners.map(({ x, z }) => Math.max(Math.abs(x), Math.abs(z))));
      if (radius > this.look.radius) Object.assign(this.look, { radius, color: meanColorOf(appearance) });
      for (const square of squares) {
        const instances = square.flatMap((each) => {
          toMatrix(each, copy);
          const chance = mixBits(Math.floor(each.position.x * 977) ^ mixBits(each.position.z * 977)) / 0x1_0000_0000;
          return meshes.map(({ batch, local, own }) => {
            const instance = batch.add();
            batch.setMatrix(instance, matrix.multiplyMatrices(copy, local));
            batch.setColor(instance, color.copy(own).multiplyScalar(shade.min + (shade.max - shade.min) * chance));
            return instance;
          });
        });
        const reach = Math.max(...corners.map(length)) * square.reduce((most, { scale }) => Math.max(most, scale.x), 0);
        const box = around(square);
        const sphere = box.getBoundingSphere(new Sphere());
        sphere.radius += reach;
        this.box.union(box.expandByScalar(reach));
        this.#cells.push({ sphere, reach, drawDistance, instances, tier: PassTier.Unseen });
      }
    }
  }

  /** Shows what the cameras may see. Null hides all. */
  cull(sights: Sights | null): void {
    for (const cell of this.#cells) {
      const tier = sights?.tierOf(cell.sphere, cell.reach, cell.drawDistance) ?? PassTier.Unseen;
      if (tier === cell.tier) continue;
      cell.tier = tier;
      for (const instance of cell.instances) instance.batch.setTier(instance, tier);
    }
  }

  dispose(): void {
    for (const { instances } of this.#cells) for (const instance of instances) instance.batch.delete(instance);
    for (const lease of this.#leases) lease.release();
  }
}
