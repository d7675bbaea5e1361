// What the demos' models are put together from. Sizes are metres.
import { Color, CylinderGeometry, IcosahedronGeometry, LatheGeometry, SphereGeometry, Vector2 } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

export const QUARTER = Math.PI / 2;

export const box = (size, at) => new RoundedBoxGeometry(...size, 1, 0.08).translate(...at);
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
