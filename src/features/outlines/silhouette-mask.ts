import { DataTexture, DepthTexture, Frustum, Matrix4, MeshDepthMaterial, NoBlending, WebGLRenderTarget } from 'three';
import type { Camera, Material, Mesh, MeshStandardMaterial, Scene, WebGLRenderer } from 'three';
import { rgba } from '../../core/attributes/color.js';
import { setDepthRange } from '../../render/instancing/held-objects.js';
import { CUTOFF } from '../../render/materials/materials.js';
import { beforeMain, replaceInShader } from '../../render/materials/shader-source.js';
import type { Outline } from '../../scene/outline.js';

/** What is outlined in one picture. */
export interface Silhouettes {
  readonly outlines: readonly Outline[];
  /** For each instance of a mesh, the number of its outline, from 1. Instances with none are gaps in the list. */
  readonly meshes: ReadonlyMap<Mesh, readonly (number | undefined)[]>;
}

const TABLE_WIDTH = 256;
/** A width is stored in one byte, in fractions of a pixel. */
const WIDTH_STEPS = 4;

/** The table has each outline's colour at its number, and then a mark for each instance: that number and a width. */
export const READ_TABLE = /* glsl */ `
  uniform sampler2D outlineTable;
  vec4 outlineEntry(int index) { return texelFetch(outlineTable, ivec2(index % ${TABLE_WIDTH}, index / ${TABLE_WIDTH}), 0); }
  int numberOf(vec4 mark) { return int(mark.r * 255.0 + 0.5) + int(mark.g * 255.0 + 0.5) * 256; }
  float widthOf(vec4 mark) { return mark.b * ${255 / WIDTH_STEPS}; }
`;

// An instance with no outline is moved out of view before any other work.
const MARK_INSTANCE = /* glsl */ `
  void main() {
    outlineMark = outlineEntry(firstMark + gl_InstanceID);
    if (numberOf(outlineMark) == 0) {
      gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      return;
    }
`;

const clip = new Matrix4();
const frustum = new Frustum();

/** Draws one mesh's marks. It has the vertex shader and the cut-outs of the mesh's shadow. */
class MarkMaterial extends MeshDepthMaterial {
  readonly firstMark = { value: 0 };
  readonly shadow: Material | undefined;
  override blending = NoBlending;
  /** All that its shader depends on. */
  #key = '';

  constructor(shadow: Material | undefined, table: { value: DataTexture }) {
    super();
    this.shadow = shadow;
    this.defines = shadow?.defines;
    this.customProgramCacheKey = () => `outline ${shadow?.customProgramCacheKey()}`;
    this.onBeforeCompile = (shader, renderer) => {
      shadow?.onBeforeCompile(shader, renderer);
      Object.assign(shader.uniforms, { outlineTable: table, firstMark: this.firstMark });
      const vertex = beforeMain(shader.vertexShader, `${READ_TABLE} uniform int firstMark; flat out vec4 outlineMark;`);
      shader.vertexShader = replaceInShader(vertex, 'void main() {', MARK_INSTANCE);
      const fragment = beforeMain(shader.fragmentShader, 'flat in vec4 outlineMark;');
      shader.fragmentShader = `${fragment.slice(0, fragment.lastIndexOf('}'))}\ngl_FragColor = outlineMark;\n}`;
    };
  }

  /** Takes what decides which of a material's pixels are drawn. */
  follow(material: Material): void {
    const { side, map = null, alphaMap = null, alphaTest, transparent } = material as Partial<MeshStandardMaterial>;
    const cutoff = transparent && (map ?? alphaMap) ? alphaTest || CUTOFF : alphaTest;
    const wanted = { side, alphaTest: cutoff, map: cutoff ? map : null, alphaMap: cutoff ? alphaMap : null };
    const key = `${side} ${!wanted.map} ${!wanted.alphaMap} ${this.customProgramCacheKey()}`;
    if (key !== this.#key) this.needsUpdate = true;
    this.#key = key;
    Object.assign(this, wanted);
  }
}

/** A picture in which each outlined pixel has its mark and its depth. It draws the meshes that the scene does. */
export class SilhouetteMask {
  readonly target = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  readonly table = { value: new DataTexture(new Uint8Array(), TABLE_WIDTH, 0) };
  #materials = new Map<Mesh, MarkMaterial>();

  /**
   * Call it while three is drawing the scene, when the meshes' buffers are up to date.
   * @param scale - Pixels of the target for each CSS pixel.
   * @returns The greatest width in the mask, in its pixels.
   */
  draw(three: WebGLRenderer, eye: Camera, { outlines, meshes }: Silhouettes, scale: number): number {
    const widths = outlines.map(({ width }) => Math.min(255, Math.round(Math.max(1, width * scale) * WIDTH_STEPS)));
    let next = outlines.length + 1;
    const data = this.#clearTable([...meshes.values()].reduce((sum, { length }) => sum + length, next));
    outlines.forEach(({ color }, i) =>
      data.set(
        rgba(color).map((channel) => Math.round(channel * 255)),
        (i + 1) * 4,
      ),
    );
    const old = this.#materials;
    this.#materials = new Map();
    for (const [mesh, numbers] of meshes) {
      const known = old.get(mesh);
      const material =
        known && known.shadow === mesh.customDepthMaterial
          ? known
          : new MarkMaterial(mesh.customDepthMaterial, this.table);
      if (material === known) old.delete(mesh);
      this.#materials.set(mesh, material);
      material.firstMark.value = next;
      numbers.forEach((number = 0, i) => data.set([number & 255, number >> 8, widths[number - 1]], (next + i) * 4));
      next += numbers.length;
    }
    for (const unused of old.values()) unused.dispose();

    three.setRenderTarget(this.target);
    three.state.buffers.depth.setMask(true);
    three.state.buffers.color.setMask(true);
    const gl = three.getContext() as WebGL2RenderingContext;
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    three.clearDepth();
    frustum.setFromProjectionMatrix(clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse));
    for (const [mesh, material] of this.#materials) {
      const own = [mesh.material].flat()[0];
      if (!mesh.visible || !own.visible || !own.opacity || (mesh.frustumCulled && !frustum.intersectsObject(mesh)))
        continue;
      material.follow(own);
      const { count } = mesh;
      mesh.count = Math.min(count, meshes.get(mesh)?.length ?? 0);
      setDepthRange(three, mesh);
      three.renderBufferDirect(eye, null as unknown as Scene, mesh.geometry, material, mesh, null as never);
      mesh.count = count;
    }
    setDepthRange(three);
    return widths.reduce((a, b) => Math.max(a, b), 0) / WIDTH_STEPS;
  }

  dispose(): void {
    for (const owned of [this.target, this.table.value, ...this.#materials.values()]) owned.dispose();
  }

  #clearTable(entries: number): Uint8Array {
    const { table } = this;
    if (entries > TABLE_WIDTH * table.value.image.height) {
      const rows = 2 * Math.ceil(entries / TABLE_WIDTH);
      table.value.dispose();
      table.value = new DataTexture(new Uint8Array(TABLE_WIDTH * rows * 4), TABLE_WIDTH, rows);
    }
    table.value.needsUpdate = true;
    return (table.value.image.data as Uint8Array).fill(0);
  }
}
