import type { Object3D, Texture } from 'three';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import type { Point } from '../../math/vector.js';

/** How an element's surface looks. Null leaves a model's own value. */
export interface MaterialParams {
  readonly color: string | null;
  readonly opacity: number;
  readonly texture: Texture | null;
  readonly metalness: number | null;
  readonly roughness: number | null;
  readonly emissive: string | null;
  /** Colours that replace those of a model's materials, by the material's name. */
  readonly recolor?: ReadonlyMap<string, string>;
}

/** What a plane has besides its paint. */
export interface Floor {
  /** In metres. */
  readonly size: Point;
  /** Squares of the grid across the whole plane; 0 for no lines. */
  readonly cells: Point;
  /** Repeats of the texture across the whole plane. */
  readonly tiles: Point;
  /** It has faint squares of a metre, which show scale and motion on a floor with nothing else to. */
  readonly checked: boolean;
  /** It is clear but for the shadows that fall on it. */
  readonly shadowsOnly: boolean;
}

/** All that decides how an element is drawn. */
export interface Appearance {
  readonly fittedModel: FittedModel;
  readonly materialParams: MaterialParams;
  /** Metres from the camera past which it is not drawn; 0 for no limit. */
  readonly drawDistance: number;
  /** Present for a plane, which is the backdrop of a scene and not a thing in it. */
  readonly floor: Floor | null;
  /** Another system draws it, and the look only says what room it takes. */
  readonly drawnElsewhere?: boolean;
  /** Makes the copy of the model's scene to draw, for an element that poses it, and then also answers picks. */
  readonly posedCopy?: () => Object3D;
}
