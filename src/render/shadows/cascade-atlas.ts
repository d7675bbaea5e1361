import {
  DepthTexture,
  FloatType,
  Frustum,
  LessEqualCompare,
  Light,
  LightShadow,
  LinearFilter,
  Matrix4,
  NearestFilter,
  OrthographicCamera,
  RedFormat,
  UnsignedByteType,
  Vector4,
  WebGLRenderTarget,
  type Quaternion,
} from 'three';
import type { Cascade } from './cascade-fit.js';

const clip = new Matrix4();

/** A row of shadow maps in one texture, which three draws as it does any light's shadow. */
class CascadeAtlas extends LightShadow<OrthographicCamera> {
  declare map: WebGLRenderTarget | null;
  readonly #tiles: { camera: OrthographicCamera; frustum: Frustum; viewport: Vector4 }[] = [];
  #count = 0;

  constructor() {
    super(new OrthographicCamera());
  }

  /**
   * Makes room for `count` maps, and returns the target. It never shrinks, since a cascade may come and go often.
   * @param readable - Also store 1 − depth as a float colour (1 where empty), since a depth texture can only be
   * compared.
   */
  reserve(texels: number, count: number, readable: boolean): WebGLRenderTarget {
    const tiles = Math.max(count, this.getFrameExtents().x);
    const type = readable ? FloatType : UnsignedByteType;
    const { map } = this;
    if (map?.width === texels * tiles && map.height === texels && map.texture.type === type) return map;
    map?.dispose();
    this.mapSize.setScalar(texels);
    this.getFrameExtents().x = tiles;
    this.needsUpdate = true;
    const depthTexture = new DepthTexture(texels * tiles, texels);
    depthTexture.compareFunction = LessEqualCompare;
    depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
    const color = { format: RedFormat, type, minFilter: NearestFilter, magFilter: NearestFilter } as const;
    return (this.map = new WebGLRenderTarget(texels * tiles, texels, { ...color, depthTexture }));
  }

  /** All the maps share one range of depth: `depth` metres from `top`, along the sun's rays. */
  aim(cascades: readonly Cascade[], sun: Quaternion, top: number, depth: number): void {
    this.#count = cascades.length;
    cascades.forEach(({ centre, radius }, i) => {
      this.#tiles[i] ??= {
        camera: new OrthographicCamera(),
        frustum: new Frustum(),
        viewport: new Vector4(i, 0, 1, 1),
      };
      const { camera, frustum } = this.#tiles[i];
      Object.assign(camera, { left: -radius, right: radius, bottom: -radius, top: radius, near: 0, far: depth });
      camera.position.copy(centre).setZ(top).applyQuaternion(sun);
      camera.quaternion.copy(sun);
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
      frustum.setFromProjectionMatrix(clip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    });
  }

  override getViewportCount(): number {
    return this.#count;
  }

  override getViewport(i: number): Vector4 {
    return this.#tiles[i].viewport;
  }

  override getCamera(i = 0): OrthographicCamera {
    return this.#tiles[i].camera;
  }

  override getFrustum(i = 0): Frustum {
    return this.#tiles[i].frustum;
  }

  /** Does nothing, since `aim` updates the matrices. */
  override updateMatrices(): void {}
}

/** A plain `Light` gives no light and takes no slot in three's shaders, but three still renders its shadow map. */
export class AtlasLight extends Light {
  readonly shadow = new CascadeAtlas();
  override castShadow = true;
}
