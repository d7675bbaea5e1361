import {
  BackSide,
  DoubleSide,
  LinearFilter,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NearestFilter,
  SRGBColorSpace,
  Texture,
} from 'three';
import { pageRenderer } from '../../../render/renderer/page-renderer.js';
import type { Picture } from '../tiled/images.js';

export interface TileStyle {
  readonly pixelated: boolean;
  readonly unlit: boolean;
}

/** A polygon offset that keeps tiles in front of their plane. Sprites have a larger one. */
const LIFT = { polygonOffset: true, polygonOffsetFactor: -0.5, polygonOffsetUnits: -2 };
/** The alpha from which a pixel is opaque: `cut` if the rest are discarded, and `blended` if they are blended. */
export const SOLID_ALPHA = { cut: 0.5, blended: 0.98 };
const ROUGHNESS = 0.95;
const ANISOTROPY = 8;

/** three has no setting for a texture's last mipmap. It calls `onUpdate` after an upload, while the texture is bound. */
function limitMipmaps(lastLevel: number): void {
  const gl = pageRenderer()?.three.getContext() as WebGL2RenderingContext;
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, lastLevel);
}

export function tileTexture(picture: Picture | ImageData, { pixelated }: TileStyle, lastLevel?: number): Texture {
  return Object.assign(new Texture(picture), {
    onUpdate: lastLevel ? () => limitMipmaps(lastLevel) : null,
    needsUpdate: true,
    colorSpace: SRGBColorSpace,
    magFilter: pixelated ? NearestFilter : LinearFilter,
    anisotropy: ANISOTROPY,
  });
}

export function tileMaterial(
  map: Texture,
  alphaTest: number,
  transparent: boolean,
  unlit: boolean,
): MeshBasicMaterial | MeshStandardMaterial {
  // Only back faces cast shadows, so that flat tiles do not shadow themselves.
  const shared = {
    map,
    alphaTest,
    transparent,
    side: DoubleSide,
    shadowSide: BackSide,
    forceSinglePass: true,
    ...LIFT,
  };
  return unlit
    ? new MeshBasicMaterial({ ...shared, toneMapped: false })
    : new MeshStandardMaterial({ ...shared, roughness: ROUGHNESS });
}
