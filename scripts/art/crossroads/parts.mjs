// The plain solids that the models are made of. Noses are along +Z.
import { BoxGeometry, CylinderGeometry } from 'three';
import { painted } from '../cloud-hop/painting.mjs';
import { faceted } from '../modelling.mjs';

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i, (2 * Math.PI * i) / count));
export const block = (size, at) => new BoxGeometry(...size).translate(...at);

/** A cone with flat sides and its tip cut off, which stands on `at`. */
export const post = ([bottom, top], height, at, sides = 8) =>
  faceted(new CylinderGeometry(top, bottom, height, sides).toNonIndexed()).translate(at[0], at[1] + height / 2, at[2]);

/** Painted geometries, from lists of them by colour. */
export const paint = (colors) =>
  Object.entries(colors).flatMap(([color, parts]) => parts.map((part) => painted(part, color)));
