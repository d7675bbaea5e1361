import {
  Color,
  DataTexture,
  HalfFloatType,
  InstancedMesh,
  LinearFilter,
  Matrix4,
  MeshBasicMaterial,
  PlaneGeometry,
  RGBAFormat,
  RectAreaLight,
  Vector3,
} from 'three';
import { patchMaterial, type ShaderPart } from '../materials/shader-patches.js';
import { beforeMain } from '../materials/shader-source.js';
import type { View } from '../renderer/view.js';
import { MAX_LIGHTS } from './light-budget.js';
import type { LightProxy } from './light-proxy.js';

const TABLE_SIZE = 64;
/** The maximum brightness of a panel's visible face. A brighter one would be drawn white, whatever its colour. */
const MAX_FACE_BRIGHTNESS = 2.5;

// Heitz et al., "Real-Time Polygonal-Light Shading with Linearly Transformed Cosines". The cluster shader calls both
// functions.
const SHADING = /* glsl */ `
#ifdef STANDARD
  #define PANELS
  uniform sampler2D panelTables;
  mat3 panelLobe;
  vec3 panelFresnel;

  void preparePanels(vec3 normal, vec3 toEye, const in PhysicalMaterial material) {
    vec2 at = LTC_Uv(normal, toEye, material.roughness) * vec2(1.0, 0.5);
    vec4 lobe = textureLod(panelTables, at, 0.0), share = textureLod(panelTables, at + vec2(0.0, 0.5), 0.0);
    panelLobe = mat3(lobe.x, 0.0, lobe.y, 0.0, 1.0, 0.0, lobe.z, 0.0, lobe.w);
    panelFresnel = material.specularColorBlended * share.x + (material.specularF90 - material.specularColorBlended) * share.y;
  }

  void shinePanel(vec3 middle, vec3 across, vec3 up, vec3 color, vec3 normal, vec3 toEye, vec3 diffuse, inout ReflectedLight light) {
    vec3 corners[4] = vec3[](middle + across - up, middle - across - up, middle - across + up, middle + across + up);
    // The integral's frame is undefined for a surface that faces the eye exactly.
    if (dot(normal, toEye) > 0.99999) toEye = normalize(toEye + vec3(0.005, 0.003, 0.0));
    light.directSpecular += color * panelFresnel * LTC_Evaluate(normal, toEye, vec3(0.0), panelLobe, corners);
    light.directDiffuse += color * diffuse * LTC_Evaluate(normal, toEye, vec3(0.0), mat3(1.0), corners);
  }
#endif
`;

const matrix = new Matrix4();
const size = new Vector3();
const color = new Color();

/** Area lights for the clusters: their shader code, and their glowing faces, which take one draw call. */
export class Panels implements ShaderPart {
  readonly key = 'panels';
  readonly uniforms: { panelTables: DataTexture };
  readonly #view: View;
  readonly #geometry = new PlaneGeometry().rotateY(Math.PI);
  readonly #material = new MeshBasicMaterial({ polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 });
  readonly #faces = new InstancedMesh(this.#geometry, this.#material, MAX_LIGHTS);

  constructor(view: View, tables: Uint16Array) {
    const panelTables = new DataTexture(tables, TABLE_SIZE, 2 * TABLE_SIZE, RGBAFormat, HalfFloatType);
    panelTables.magFilter = panelTables.minFilter = LinearFilter;
    panelTables.needsUpdate = true;
    this.uniforms = { panelTables };
    this.#view = view;
    view.shading.add(this);
    patchMaterial(this.#material);
    this.#faces.frustumCulled = false;
    // Create the instance colours now, since adding them later would recompile the shader.
    this.#faces.setColorAt(0, color);
    view.scene.add(this.#faces);
  }

  patch(fragment: string): string {
    return beforeMain(fragment, SHADING);
  }

  update(proxies: readonly LightProxy[]): void {
    const faces = this.#faces;
    faces.count = 0;
    for (const { light, element } of proxies) {
      if (!(light instanceof RectAreaLight) || element.noSurface || !element.sceneNode.visible) continue;
      faces.setMatrixAt(
        faces.count,
        matrix.compose(light.position, light.quaternion, size.set(light.width, light.height, 1)),
      );
      faces.setColorAt(
        faces.count++,
        color.copy(light.color).multiplyScalar(Math.min(light.intensity, MAX_FACE_BRIGHTNESS)),
      );
    }
    for (const column of [faces.instanceMatrix, faces.instanceColor]) if (column) column.needsUpdate = true;
  }

  dispose(): void {
    this.#view.shading.delete(this);
    for (const owned of [this.#faces, this.#geometry, this.#material, this.uniforms.panelTables]) owned.dispose();
  }
}
