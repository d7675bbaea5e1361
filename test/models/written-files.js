import { Document, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { BoxGeometry } from 'three';
import { addressOf } from './gltf-files.js';

export const COLORS = { red: [1, 0, 0, 1], green: [0, 1, 0, 1], blue: [0, 0, 1, 1], white: [1, 1, 1, 1] };

/** A builder for a glTF document. */
export class Draft extends Document {
  #buffer = this.createBuffer();
  scene = this.createScene('Day');

  accessor(type, array) {
    return this.createAccessor().setType(type).setArray(array).setBuffer(this.#buffer);
  }

  /** A node in no scene yet, with a three.js geometry in one colour. */
  node(color, geometry = new BoxGeometry()) {
    const primitive = this.createPrimitive()
      .setAttribute('POSITION', this.accessor('VEC3', geometry.attributes.position.array))
      .setAttribute('NORMAL', this.accessor('VEC3', geometry.attributes.normal.array))
      .setIndices(geometry.index && this.accessor('SCALAR', geometry.index.array))
      .setMaterial(this.createMaterial(color).setBaseColorFactor(COLORS[color]).setMetallicFactor(0));
    return this.createNode(color).setMesh(this.createMesh().addPrimitive(primitive));
  }

  /** Adds such a node to the first scene, and gives it and its primitive. */
  add(color, geometry) {
    const node = this.node(color, geometry);
    this.scene.addChild(node);
    return { node, primitive: node.getMesh().listPrimitives()[0] };
  }

  async bytes() {
    await MeshoptEncoder.ready;
    return new WebIO()
      .registerExtensions(ALL_EXTENSIONS)
      .registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
      .writeBinary(this);
  }
}

/** The address of a .glb that `fill` has drafted. */
export async function written(fill) {
  const draft = new Draft();
  fill(draft);
  return addressOf(await draft.bytes());
}
