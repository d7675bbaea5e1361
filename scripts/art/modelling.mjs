// What the demos' models are put together from. Sizes are metres.
import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  SphereGeometry,
  Vector2,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

export const QUARTER = Math.PI / 2;

/** A list of `count` things. `make` gets each one's index, and its angle if they stood in a ring. */
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i, (2 * Math.PI * i) / count));

/** A `block` has sharp edges, and a `box` rounded ones. */
export const block = (size, at) => new BoxGeometry(...size).translate(...at);
export const box = (size, at) => new RoundedBoxGeometry(...size, 1, 0.08).translate(...at);
/** A cone with flat sides and its tip cut off, which stands on `at`. */
export const post = ([bottom, top], height, at, sides = 8) =>
  faceted(new CylinderGeometry(top, bottom, height, sides).toNonIndexed()).translate(at[0], at[1] + height / 2, at[2]);
export const ball = (radius, at) => new SphereGeometry(radius, 14, 10).translate(...at);
export const clump = (radius, at) => new IcosahedronGeometry(radius, 1).translate(...at);
export const axle = (radius, width, at) =>
  new CylinderGeometry(radius, radius, width, 16).rotateZ(QUARTER).translate(...at);
/** From a list of radius, height, radius, height… */
export const turned = (...profile) =>
  new LatheGeometry(
    profile.flatMap((radius, i) => (i % 2 ? [] : [new Vector2(radius, profile[i + 1])])),
    16,
  );
export const bothSides = (part) => [-1, 1].flatMap(part);

export function faceted(geometry) {
  geometry.computeVertexNormals();
  return geometry;
}

export function accessorIn(file, type, array) {
  return file
    .createAccessor('', file.getRoot().listBuffers()[0] ?? file.createBuffer())
    .setType(type)
    .setArray(array);
}

/** A node of a glTF Transform document, from lists of geometries by colour. Each material is named for its colour. */
export function nodeIn(file, colors) {
  const mesh = file.createMesh();
  for (const [color, parts] of Object.entries(colors)) {
    const loose = parts.map((part) => (part.index ? part.toNonIndexed() : part).deleteAttribute('uv'));
    const { attributes, index } = mergeVertices(mergeGeometries(loose));
    const paint = file.createMaterial(color).setMetallicFactor(0).setRoughnessFactor(0.55);
    mesh.addPrimitive(
      file
        .createPrimitive()
        .setMaterial(paint.setBaseColorFactor([...new Color(color), 1]))
        .setAttribute('POSITION', accessorIn(file, 'VEC3', attributes.position.array))
        .setAttribute('NORMAL', accessorIn(file, 'VEC3', attributes.normal.array))
        .setIndices(accessorIn(file, 'SCALAR', index.array)),
    );
  }
  return file.createNode().setMesh(mesh);
}
