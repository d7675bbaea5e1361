import { FileSlot } from '../../assets/cache/file-slot.js';
import { walk } from '../../core/elements/tree.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { copyPose, toLocal, toWorld, type Pose } from '../../math/pose.js';
import { NO_ROTATION, combine, inverse } from '../../math/rotation.js';
import { AXES, ONE, ZERO, frozen, type Vector } from '../../math/vector.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../../physics/bodies/body.js';
import { landAround, type Land } from '../paths/land.js';
import { ScenePath } from '../paths/scene-path.js';
import { TerrainViews } from './drawing/terrain-views.js';
import type { HeightField } from './height-field.js';
import type { Grid, Samples } from './heights/grid.js';
import { heightMapFiles } from './heights/height-maps.js';
import { levelled, type Levelled } from './heights/levelling.js';
import { surfaceAt, unmirrored, worldNormalOf } from './heights/world-queries.js';
import { naturalGridOf } from './heights/sources.js';
import { TerrainModel } from './terrain-model.js';
import { TerrainSystem } from './terrain-system.js';

/** A road's pose on the field is rounded to one part in this many, so that moving both together levels nothing again. */
const POSE_STEPS = 1 << 20;

/** A field's heights as they are drawn and collided with. */
export interface Surface extends Levelled {
  readonly model: TerrainModel;
}

const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

function rounded<T extends object>(parts: T): T {
  const entries = Object.entries(parts) as [string, number][];
  return Object.fromEntries(entries.map(([key, value]) => [key, Math.round(value * POSE_STEPS) / POSE_STEPS + 0])) as T;
}

/**
 * One `<height-field>` in a stage. Its heights follow from its attributes and its roads, and are worked out when they
 * are next read, so they are no part of a snapshot.
 */
export class Terrain {
  readonly field: HeightField;
  readonly #file: FileSlot<Samples>;
  #natural: { readonly key: readonly unknown[]; readonly grid: Grid } | null = null;
  #land: { readonly grid: Grid; readonly pose: Pose; readonly land: Land } | null = null;
  #surface: { readonly natural: Grid; readonly key: unknown; readonly surface: Surface } | null = null;
  /** The paths that lie on it, or null if they must be looked for again. */
  #paths: ScenePath[] | null = null;
  #version = 0;

  constructor(field: HeightField) {
    this.field = field;
    this.#file = new FileSlot(field, 'src', heightMapFiles);
  }

  get frame(): Pose {
    return unmirrored(this.field.sceneNode.world);
  }

  /** Null while its height map loads. */
  get land(): Land | null {
    const grid = this.#naturalGrid();
    const { world } = this.field.sceneNode;
    if (!grid) return null;
    if (this.#land?.grid === grid && sameData(this.#land.pose, copyPose(world))) return this.#land.land;
    const pose = copyPose(world);
    const frame = unmirrored(pose);
    const land: Land = {
      naturalHeightAt: (x, z) => surfaceAt(grid, frame, x, z)?.y ?? null,
      heightAt: (x, z) => this.heightAt(x, z),
    };
    this.#land = { grid, pose, land };
    this.#version++;
    return land;
  }

  /** Changes whenever a height in the world does. */
  get version(): number {
    this.refresh();
    return this.#version;
  }

  /** Null while its height map loads. A road that has only moved is noticed by the next `refresh`. */
  get surface(): Surface | null {
    const current = this.#paths && this.#surface?.natural === this.#naturalGrid();
    return current ? (this.#surface?.surface ?? null) : this.refresh();
  }

  /** Levels the land again if it or a road has changed. */
  refresh(): Surface | null {
    const natural = this.land && this.#naturalGrid();
    if (!natural) return null;
    const { frame } = this;
    const roads = (this.#paths ??= this.#findPaths()).flatMap((path) => {
      const { width, sceneNode, elementRecord } = path;
      const curve = width && elementRecord.active ? path.route?.curve : null;
      if (!curve) return [];
      const position = rounded(toLocal({ ...frame, scale: ONE }, sceneNode.world.position));
      const rotation = rounded({ ...combine(inverse(frame.rotation), sceneNode.world.rotation) });
      return [{ curve, width, pose: { position, rotation, scale: ONE } }];
    });
    const key = roads.length ? [roads, frame.scale] : null;
    const old = this.#surface;
    if (old?.natural === natural && sameData(key, old.key)) return old.surface;
    const unscaled = { position: ZERO, rotation: NO_ROTATION, scale: frame.scale };
    const lines = roads.map(({ curve, width, pose }) => ({
      width,
      points: curve.points.map((point) => toLocal(unscaled, toWorld(pose, point))),
    }));
    const { grid, paved } = levelled(natural, frame.scale, lines);
    const model = TerrainModel.of(grid);
    const surface = model === old?.surface.model ? old.surface : { model, grid: model.grid, paved };
    this.#surface = { natural, key, surface };
    if (surface === old?.surface) return surface;
    this.#version++;
    this.field.bodyLink.changed();
    return surface;
  }

  heightAt(x: number, z: number): number | null {
    const grid = this.surface?.grid;
    return (grid && surfaceAt(grid, this.frame, x, z)?.y) ?? null;
  }

  normalAt(x: number, z: number): Vector | null {
    const [grid, { frame }] = [this.surface?.grid, this];
    const found = grid && surfaceAt(grid, frame, x, z);
    return found ? frozen(worldNormalOf(grid, frame, found.triangle)) : null;
  }

  desc(): BodyDesc | null {
    const model = this.refresh()?.model;
    if (!model) return null;
    const { friction, noCollide } = this.field;
    const shape = {
      type: 'mesh',
      position: ZERO,
      rotation: NO_ROTATION,
      size: this.frame.scale,
      model,
      field: model.collider,
      hollow: true,
    } as const;
    return { ...DEFAULT_BODY_DESC, friction, layers: ['default'], shapes: noCollide ? [] : [shape] };
  }

  roadsChanged(): void {
    this.#paths = null;
    this.field.runtime.wake();
  }

  /** Call when the field was enabled or edited. */
  update(): void {
    const { field } = this;
    const { runtime, elementRecord, sceneNode } = field;
    this.#file.point(field.heights ? null : field.src);
    this.#paths = null;
    if (AXES.some((axis) => sceneNode.world.scale[axis] < 0))
      elementRecord.report({ text: 'a height field cannot be mirrored; ignoring the sign of its scale.' });
    runtime.system(TerrainSystem).all.add(this);
    runtime.system(TerrainViews).set(this);
  }

  disable(): void {
    const { runtime } = this.field;
    runtime.system(TerrainSystem).all.delete(this);
    runtime.system(TerrainViews).hide(this);
  }

  release(): void {
    this.#file.point(null);
    this.field.runtime.system(TerrainViews).delete(this);
  }

  #naturalGrid(): Grid | null {
    const { field } = this;
    if (this.#file.pending) return null;
    const { size, noise, hillSize, ruggedness, heights, resolution } = field;
    const key = [size.x, size.y, size.z, noise, hillSize, ruggedness, heights, resolution, this.#file.value];
    if (!this.#natural || !sameItems(key, this.#natural.key))
      this.#natural = { key, grid: naturalGridOf(field, this.#file.value) };
    return this.#natural.grid;
  }

  #findPaths(): ScenePath[] {
    const paths: ScenePath[] = [];
    walk(this.field, (inner) => {
      if (inner instanceof ScenePath && landAround(inner) === this.field) paths.push(inner);
    });
    return paths;
  }
}
