import type { Point } from '../../../math/vector.js';
import type { Fields } from './fields.js';

const MARKED_KINDS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

/** The geometry of an object in a layer, or in a tile's collision editor. In pixels. */
export interface Shape extends Point {
  /** The shape's location, for messages. */
  readonly where: string;
  readonly kind: (typeof MARKED_KINDS)[number] | 'rectangle';
  readonly width: number;
  readonly height: number;
  /** Degrees clockwise, about its position. */
  readonly rotation: number;
  /** The points of a polygon or a polyline, relative to its position. */
  readonly points: readonly Point[];
}

export function shapeOf(object: Fields, where: string): Shape {
  const kind = MARKED_KINDS.find((key) => object.raw(key)) ?? 'rectangle';
  const points = kind === 'polygon' || kind === 'polyline' ? object.list(kind, 'point') : [];
  return {
    where,
    kind,
    x: object.number('x'),
    y: object.number('y'),
    width: object.number('width', 0),
    height: object.number('height', 0),
    rotation: object.number('rotation', 0),
    points: points.map((point) => ({ x: point.number('x'), y: point.number('y') })),
  };
}

/** Points and text do not collide. Nor does the zero-size rectangle that a stray click leaves. */
export function canCollide({ kind, width, height, points }: Shape): boolean {
  return kind !== 'point' && kind !== 'text' && (points.length > 1 || width !== 0 || height !== 0);
}
