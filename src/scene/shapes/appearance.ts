import type { Material, Object3D, Texture } from 'three';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import type { Point, Vector } from '../../math/vector.js';

/** What an element's `material` or `tile-size` makes of one of its model's materials. */
export interface CustomMaterial {
  /** Equal for meshes that can share a three.js material. */
  readonly key: string;
  /** The colour in place of the model's; null keeps that. */
  readonly color: string | null;
  readonly opacity: number;
  /** Whether its meshes are drawn one by one, as see-through ones are so that they can be sorted. */
  readonly sorted: boolean;
  /** Whether its shader is a page's own, which may not allow for instancing. */
  readonly hasOwnCode?: boolean;
  /** Whether its shader may move a mesh out of its bounds, so that it must not be culled. */
  readonly movesVertices: boolean;
  /** The image that colours it, if it has one of its own. */
  readonly texture: Texture | null;
  /** Creates a material for instances, which supply their own colours. */
  create(materialParams: MaterialParams, flat: boolean): Material;
  /** Sets the colour and opacity of one that is not shared. */
  tint(material: Material, materialParams: MaterialParams): void;
}

/** An element's custom materials, by the model's material that each one replaces. A shape's is under null. */
export type CustomMaterials = ReadonlyMap<Material | null, CustomMaterial>;

/** The parameters of an element's material. Null keeps a model's own value. */
export interface MaterialParams {
  readonly color: string | null;
  readonly opacity: number;
  readonly texture: Texture | null;
  readonly metalness: number | null;
  readonly roughness: number | null;
  readonly emissive: string | null;
  /** Colours that replace those of a model's materials, by the material's name. */
  readonly recolor?: ReadonlyMap<string, string>;
  readonly custom?: CustomMaterials;
}

/** What a ground or backdrop plane needs besides its material parameters. */
export interface Floor {
  /** In metres. */
  readonly size: Point;
  /** The number of grid cells across the whole plane; 0 for no lines. */
  readonly cells: Point;
  /** Repeats of the texture across the whole plane. */
  readonly tiles: Point;
  /** Draws a faint checkerboard of one-metre squares, which shows scale and motion on an otherwise blank floor. */
  readonly checked: boolean;
  /** The plane is transparent except for the shadows that fall on it. */
  readonly shadowsOnly: boolean;
}

/**
 * Paints something on a minimap.
 * @param pixelOf - Converts a point in the world.
 * @param color - The colour that the minimap would give it.
 */
export type MapPainting = (
  context: CanvasRenderingContext2D,
  pixelOf: (world: Vector) => Point,
  pixelsPerMetre: number,
  color: string,
) => void;

/** Everything that decides how an element is drawn. */
export interface Appearance {
  readonly fittedModel: FittedModel;
  readonly materialParams: MaterialParams;
  /** Metres from the camera past which it is not drawn; 0 for no limit. */
  readonly drawDistance: number;
  /** Present for a ground or backdrop plane, which is drawn as the scene's background and not as an object in it. */
  readonly floor: Floor | null;
  /** Paints it on a minimap, as part of the ground, in place of its outline. */
  readonly paintOnMap?: MapPainting;
  /** What `paintOnMap` paints stands on no ground, as clouds do, so a minimap's `match` can leave it out. */
  readonly aloft?: boolean;
  /** Another system draws the element, and this appearance only gives its bounds. */
  readonly drawnElsewhere?: boolean;
  /**
   * Creates the copy of the model's scene to draw. It is set by an element that poses the copy, and that element also
   * handles picking.
   */
  readonly posedCopy?: () => Object3D;
}
