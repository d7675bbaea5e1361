import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataArrayTexture,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  SRGBColorSpace,
  type Camera,
  type Object3D,
  type Texture,
} from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { rotate } from '../../math/rotation.js';
import { FORWARD, dot } from '../../math/vector.js';
import { FrameLayers, LAYERS_PER_PAGE, readLayers } from './frame-layers.js';
import type { Sprite } from './sprite.js';

/** The right and down offsets of a sprite's four vertices. */
const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];
const TRIANGLES = [0, 1, 2, 0, 2, 3];
/** A polygon offset that keeps a sprite in front of the plane or the tiles that it lies on. */
const LIFT = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -8 };
const SHADOW_ONLY = { colorWrite: false, alphaTest: 0.5 };

const color = new Color();

/**
 * All the `in-scene` sprites, as one mesh. They are drawn in order and write no depth, so coplanar sprites never
 * z-fight. Consecutive sprites that share an image share a draw call.
 */
export class SpriteMesh {
  /** True if some sprites are upright, and so are sorted by distance from the camera. */
  dependsOnEye = false;
  readonly #mesh = new Mesh(new BufferGeometry(), [] as MeshBasicMaterial[]);
  readonly #scene: Object3D;
  /** Keyed by `keyOf`. */
  #materials = new Map<string, MeshBasicMaterial>();
  #capacity = 0;

  /** @param shadowOnly - The mesh is invisible, and only casts the sprites' shadows. */
  constructor(scene: Object3D, shadowOnly = false) {
    this.#scene = scene;
    // Draw after other transparent objects, such as the soft edges of tiles, which would otherwise cover the sprites.
    Object.assign(this.#mesh, {
      frustumCulled: false,
      renderOrder: 1,
      castShadow: shadowOnly,
      onBeforeShadow: cutShadow,
    });
  }

  /** Rebuilds the mesh, and returns whether the picture may have changed. */
  fill(sprites: readonly Sprite[], eye: Camera): boolean {
    const mesh = this.#mesh;
    if (!sprites.length && !mesh.parent) return false;
    const ordered = this.#inOrder(sprites, eye);
    if (ordered.length > this.#capacity) this.#grow(ordered.length * 2);
    const { geometry } = mesh;
    const old = this.#materials;
    this.#materials = new Map();
    geometry.clearGroups();
    mesh.material = [];
    ordered.forEach((sprite, slot) => {
      this.#write(sprite, slot);
      const material = this.#materialFor(sprite, old);
      if (material === mesh.material.at(-1)) geometry.groups[geometry.groups.length - 1].count += TRIANGLES.length;
      else geometry.addGroup(slot * TRIANGLES.length, TRIANGLES.length, mesh.material.push(material) - 1);
    });
    for (const attribute of Object.values(geometry.attributes)) attribute.needsUpdate = true;
    const kept = new Set(sprites.map(keyOf));
    for (const [key, material] of old) {
      if (kept.has(key)) this.#materials.set(key, material);
      else material.dispose();
    }
    if (!sprites.length) this.dispose();
    else if (!mesh.parent) this.#scene.add(mesh);
    return true;
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    this.#mesh.geometry.dispose();
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
  }

  #inOrder(sprites: readonly Sprite[], eye: Camera): Sprite[] {
    const flat: Sprite[] = [];
    const standing: Sprite[] = [];
    for (const sprite of sprites) if (sprite.visible) (sprite.liesIn(sprite.plane) ? flat : standing).push(sprite);
    this.dependsOnEye = standing.length > 1;
    const back = rotate(FORWARD, eye.quaternion);
    return flat.concat(standing.sort((a, b) => dot(a.pose.position, back) - dot(b.pose.position, back)));
  }

  #write(sprite: Sprite, slot: number): void {
    const { position, uv, layer, color: colors } = this.#mesh.geometry.attributes;
    const { corner, right, down, frame } = sprite;
    const [red, green, blue, alpha] = sprite.color;
    color.setRGB(red, green, blue, SRGBColorSpace);
    CORNERS.forEach(([x, y], i) => {
      const vertex = slot * CORNERS.length + i;
      position.setXYZ(
        vertex,
        corner.x + x * right.x + y * down.x,
        corner.y + x * right.y + y * down.y,
        corner.z + x * right.z + y * down.z,
      );
      colors.setXYZW(vertex, color.r, color.g, color.b, alpha);
      uv.setXY(vertex, x, y);
      layer.setX(vertex, frame % LAYERS_PER_PAGE);
    });
  }

  #materialFor(sprite: Sprite, old: ReadonlyMap<string, MeshBasicMaterial>): MeshBasicMaterial {
    const key = keyOf(sprite);
    const material = this.#materials.get(key) ?? old.get(key) ?? materialOf(sprite);
    if (this.#mesh.castShadow) Object.assign(material, SHADOW_ONLY);
    this.#materials.set(key, material);
    return material;
  }

  #grow(capacity: number): void {
    this.#capacity = capacity;
    this.#mesh.geometry.dispose();
    this.#mesh.geometry = createGeometry(capacity);
  }
}

/** An empty mesh for warming up the shaders of a sprite, or of its shadow. */
export function sampleSprite(texture: Texture | null, shadowOnly: boolean): Lease<Mesh> {
  const material = Object.assign(createMaterial(texture && new DataArrayTexture()), shadowOnly && SHADOW_ONLY);
  const value = new Mesh(createGeometry(1), material);
  value.castShadow = shadowOnly;
  value.onBeforeShadow = cutShadow;
  const release = (): void => {
    value.geometry.dispose();
    material.dispose();
  };
  return { value, release };
}

function createGeometry(capacity: number): BufferGeometry {
  const column = (width: number): BufferAttribute =>
    new BufferAttribute(new Float32Array(capacity * CORNERS.length * width), width).setUsage(DynamicDrawUsage);
  const indices = Array.from({ length: capacity }, (_, slot) => TRIANGLES.map((i) => slot * CORNERS.length + i));
  return new BufferGeometry()
    .setAttribute('position', column(3))
    .setAttribute('uv', column(2))
    .setAttribute('layer', column(1))
    .setAttribute('color', column(4))
    .setIndex(indices.flat());
}

function keyOf({ art, element: { frames }, pixelated, frame }: Sprite): string {
  return art.texture
    ? `${art.texture.id} ${frames.x} ${frames.y} ${pixelated} ${Math.floor(frame / LAYERS_PER_PAGE)}`
    : '';
}

function createMaterial(map: Texture | null): MeshBasicMaterial {
  const flat = { side: DoubleSide, forceSinglePass: true, transparent: true, depthWrite: false, toneMapped: false };
  const material = new MeshBasicMaterial({ map, vertexColors: true, ...flat, ...LIFT });
  if (map) material.onBeforeCompile = readLayers;
  return material;
}

function materialOf({ art, element, pixelated, frame }: Sprite): MeshBasicMaterial {
  const layers = art.texture && FrameLayers.acquire(art.texture, element.frames, pixelated);
  const material = createMaterial(layers && layers.value.pageOf(frame));
  material.addEventListener('dispose', () => layers?.release());
  return material;
}

/** three makes a separate shadow material for each material that has a cut-out, so this affects no other mesh. */
const cutShadow: Mesh['onBeforeShadow'] = (_three, _mesh, _eye, _light, _geometry, shadow) => {
  if ((shadow as MeshBasicMaterial).map) shadow.onBeforeCompile = readLayers;
};
