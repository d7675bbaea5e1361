// Models whose colours are in their vertices, so that each is one draw call with no texture.
import { Color, SphereGeometry, Vector3 } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { accessorIn } from '../modelling.mjs';

export const mix = (from, to, share) => new Color(from).lerp(new Color(to), Math.min(1, Math.max(0, share)));

/** An ellipsoid. `fine` is its number of sides. */
export const blob = (radii, at, fine = 14) =>
  new SphereGeometry(1, fine, Math.ceil(fine * 0.7)).scale(...radii).translate(...at);

/**
 * Colours a geometry with one colour, or by a function of a vertex's position and normal. With `flat`, each triangle has
 * the colour of its middle.
 */
export function painted(shape, paint, { flat = false } = {}) {
  const geometry = (shape.index ? shape.toNonIndexed() : shape).deleteAttribute('uv');
  const { position, normal } = geometry.attributes;
  const colors = position.clone();
  const at = (i) => new Vector3().fromBufferAttribute(position, i);
  for (let i = 0; i < position.count; i++) {
    const first = i - (i % 3);
    const point = flat
      ? at(first)
          .add(at(first + 1))
          .add(at(first + 2))
          .divideScalar(3)
      : at(i);
    const color = typeof paint === 'function' ? paint(point, new Vector3().fromBufferAttribute(normal, i)) : paint;
    colors.setXYZ(i, ...new Color(color));
  }
  return geometry.setAttribute('color', colors);
}

/** A mesh of a glTF Transform document, from lists of painted geometries by the name of their material. */
export function meshIn(file, parts) {
  const mesh = file.createMesh();
  for (const [name, geometries] of Object.entries(parts)) {
    const { attributes, index } = mergeVertices(mergeGeometries(geometries), 1e-3);
    const known = file
      .getRoot()
      .listMaterials()
      .find((material) => material.getName() === name);
    const colors = Uint8Array.from({ length: 4 * attributes.color.count }, (_, i) =>
      i % 4 === 3 ? 255 : Math.round(255 * Math.min(1, attributes.color.getComponent(i >> 2, i % 4))),
    );
    const normals = Int8Array.from(attributes.normal.array, (part) => Math.round(127 * part));
    mesh.addPrimitive(
      file
        .createPrimitive()
        .setMaterial(known ?? file.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(0.8))
        .setAttribute('POSITION', accessorIn(file, 'VEC3', attributes.position.array))
        .setAttribute('NORMAL', accessorIn(file, 'VEC3', normals).setNormalized(true))
        .setAttribute('COLOR_0', accessorIn(file, 'VEC4', colors).setNormalized(true))
        .setIndices(accessorIn(file, 'SCALAR', Uint16Array.from(index.array))),
    );
  }
  return mesh;
}

/** Painted geometries, from lists of them by colour. */
export const paint = (colors) =>
  Object.entries(colors).flatMap(([color, parts]) => parts.map((part) => painted(part, color)));
