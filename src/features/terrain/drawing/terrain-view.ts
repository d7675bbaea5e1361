import { DataTexture, LinearFilter, LinearMipmapLinearFilter, Mesh, Vector3, Vector4, type Texture } from 'three';
import { pose, toLocal, type Pose } from '../../../math/pose.js';
import { AXES, ZERO, clamp, distance, vec3, type Vector } from '../../../math/vector.js';
import { fitShadows } from '../../../render/materials/materials.js';
import { RenderSystem } from '../../../render/render-system.js';
import type { Pane } from '../../../render/renderer/pane.js';
import { applyPose } from '../../../scene/transform/object3d-system.js';
import type { Grid } from '../heights/grid.js';
import { unmirrored } from '../heights/world-queries.js';
import { TerrainLayer } from '../terrain-layer.js';
import type { Surface, Terrain } from '../terrain.js';
import { ChunkBuffer } from './chunk-buffer.js';
import { ChunkTree, QUADS } from './chunk-tree.js';
import { Layer, Paint } from './layers.js';
import { mapPaintingOf } from './map-picture.js';
import { shadeAsLand, type Shading } from './shader.js';

const DEFAULT_COLOR = '#6d9a4a';
/** A shader has only 16 images, and the lights and the field's own material need most. docs/limits.md lists these. */
const MAX_LAYERS = { all: 8, textured: 4 };
/** The chunks are chosen again when an eye has moved by this share of the smallest one's width. */
const SLACK = 0.5;

const drawn = pose();
const ahead = new Vector3();

function normalsOf(grid: Grid): Texture {
  const bytes = new Uint8ClampedArray(4 * grid.heights.length);
  const normal = vec3();
  for (let row = 0, at = 0; row <= grid.rows; row++) {
    for (let column = 0; column <= grid.columns; column++, at += 4) {
      grid.smoothNormalAt(column, row, normal);
      bytes[at] = 127.5 * (normal.x + 1);
      bytes[at + 1] = 127.5 * (normal.y + 1);
      bytes[at + 2] = 127.5 * (normal.z + 1);
    }
  }
  const texture = new DataTexture(new Uint8Array(bytes.buffer), grid.columns + 1, grid.rows + 1);
  const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true };
  return Object.assign(texture, filters, { needsUpdate: true });
}

/** Where a pane's eye is over the grid, with `y` its height above the land. */
function eyeOver(grid: Grid, frame: Pose, { eye, focus }: Pane): Vector {
  if ('isOrthographicCamera' in eye) {
    // Its distance changes nothing, so it counts as an eye that sees as much from above its focus.
    const { x, z } = toLocal(frame, eye.getWorldDirection(ahead).multiplyScalar(focus).add(eye.position));
    return vec3(x, (eye.top - eye.bottom) / eye.zoom / frame.scale.x / 2, z);
  }
  const { x, y, z } = toLocal(frame, eye.position);
  return vec3(x, ((y - clamp(y, grid.lowest, grid.highest)) * frame.scale.y) / frame.scale.x, z);
}

/** Draws one height field. */
export class TerrainView implements Shading {
  readonly mesh = new Mesh();
  readonly toNormals = new Vector4();
  readonly scale = new Vector3(1, 1, 1);
  normals: Texture | null = null;
  layers: readonly Layer[] = [];
  /** Null while the field is disabled, or its height map loads. */
  surface: Surface | null = null;
  /** Its pose as drawn. */
  frame: Pose = pose();
  readonly #terrain: Terrain;
  readonly #paint: Paint;
  #buffer: ChunkBuffer | null = null;
  #eyes: readonly Vector[] = [];
  /** Whether the renderable and the layers have yet to be fitted to a change. */
  #edited = true;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
    this.#paint = new Paint(terrain.field, DEFAULT_COLOR);
    Object.assign(this.mesh, { castShadow: true, receiveShadow: true, visible: false });
  }

  /** Reads the paint of the field and of its layers. */
  update(): void {
    const { field } = this.#terrain;
    const all = [...field.querySelectorAll('terrain-layer')].filter(
      (layer) => layer instanceof TerrainLayer && layer.elementRecord.active && layer.kitParent === field,
    );
    const old = this.layers;
    this.layers = all
      .slice(0, MAX_LAYERS.all)
      .map((element) => old.find((layer) => layer.element === element) ?? new Layer(element));
    for (const layer of old) if (!this.layers.includes(layer)) layer.paint.release();
    let images = 0;
    const textured = this.layers.map(({ paint }) => {
      paint.update();
      return Boolean(paint.material.map) && ++images <= MAX_LAYERS.textured;
    });
    const report = (text: string): void => field.elementRecord.report({ text });
    if (all.length > MAX_LAYERS.all) report(`it has more than ${MAX_LAYERS.all} layers; leaving the rest out.`);
    if (images > MAX_LAYERS.textured)
      report(`more than ${MAX_LAYERS.textured} of its layers have a texture; the rest show only their colour.`);
    const renewed = this.#paint.update(textured.join());
    const { material } = this.#paint;
    if (!material.isMeshStandardMaterial) {
      if (all.length) report('its layers need a MeshStandardMaterial under them; leaving them out.');
    } else if (renewed) shadeAsLand(material, this, textured);
    this.mesh.material = material;
    fitShadows(this.mesh);
    this.#edited = true;
  }

  /** Takes in new heights, and the field's pose. */
  sync(alpha: number): void {
    const { field } = this.#terrain;
    const surface = field.elementRecord.active ? this.#terrain.refresh() : null;
    this.frame = unmirrored(field.sceneNode.drawn(alpha, drawn));
    applyPose(this.mesh, this.frame);
    this.mesh.visible = surface !== null && field.sceneNode.visible && !field.sceneNode.covered;
    if (surface === this.surface && !this.#edited) return;
    if (surface && surface.grid !== this.#buffer?.tree.grid) this.#rebuild(surface);
    this.surface = surface;
    this.#edited = false;
    this.#describe();
  }

  /** Chooses the chunks for the eyes, and returns whether the picture has changed. */
  chooseFor(panes: readonly Pane[]): boolean {
    const buffer = this.#buffer;
    if (!buffer || !this.mesh.visible) return false;
    const { grid } = buffer.tree;
    const eyes = panes.map((pane) => eyeOver(grid, this.frame, pane));
    const slack = SLACK * QUADS * Math.max(grid.cellWidth, grid.cellDepth);
    if (eyes.length === this.#eyes.length && eyes.every((eye, i) => distance(eye, this.#eyes[i]) < slack)) return false;
    const changed = buffer.update((this.#eyes = eyes));
    this.mesh.geometry = buffer.geometry;
    return changed;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.#buffer?.geometry.dispose();
    this.normals?.dispose();
    for (const { paint } of this.layers) paint.release();
    this.#paint.release();
  }

  #rebuild(surface: Surface): void {
    const { columns, rows, cellWidth, cellDepth } = surface.grid;
    this.#buffer?.geometry.dispose();
    this.#buffer = new ChunkBuffer(new ChunkTree(surface));
    this.#eyes = [];
    this.normals?.dispose();
    this.normals = normalsOf(surface.grid);
    this.toNormals.set(1 / (cellWidth * (columns + 1)), 1 / (cellDepth * (rows + 1)), 0.5, 0.5);
  }

  /** Gives the field a renderable, from which cameras, shadows, decals and the minimap know it. */
  #describe(): void {
    const { field, frame } = this.#terrain;
    const { surface } = this;
    const renderables = field.runtime.system(RenderSystem);
    if (!surface) return renderables.set(field, null);
    const { grid, model } = surface;
    const { y } = this.scale.copy(frame.scale);
    for (const layer of this.layers) layer.fit({ min: grid.lowest * y, max: grid.highest * y }, field.size.y * y);
    const stretch = vec3(...AXES.map((axis) => (field.sceneNode.world.scale[axis] < 0 ? -1 : 1)));
    renderables.set(field, {
      fittedModel: { model, shape: null, stretch, shift: ZERO },
      materialParams: this.#paint.params,
      drawDistance: 0,
      floor: null,
      drawnElsewhere: true,
      paintOnMap: mapPaintingOf(grid, () => this.frame, this.#paint, this.layers),
    });
  }
}
