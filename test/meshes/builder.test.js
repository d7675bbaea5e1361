import { expect } from '@open-wc/testing';
import { BoxGeometry, PlaneGeometry, TorusKnotGeometry } from 'three';
import reduce from '../../src/assets/geometry/simplify.worker.js';
import { runInWorker } from '../../src/core/workers/off-thread.js';
import { MeshBuilder } from '../../src/index.js';
import { Random } from '../../src/math/random.js';
import { expectNear } from '../support/page.js';
import { expectSolid, openEdges, stateOf, trianglesOf, volumeOf } from './measures.js';

const UP = [0, 1, 0];
const counts = ({ vertices, faces }) => [vertices.length, faces.length];

/** An L of three square metres on the ground, facing up. */
function ell() {
  const mesh = new MeshBuilder();
  mesh.addFace(['0 0 0', '2 0 0', '2 0 -1', '1 0 -1', '1 0 -2', '0 0 -2'].map((point) => mesh.addVertex(point)));
  return mesh;
}

describe('MeshBuilder', () => {
  it('triangulates exactly a concave face, and keeps its winding', () => {
    const areas = trianglesOf(ell()).map(([a, b, c]) => b.sub(a).cross(c.sub(a)).y / 2);
    expect(areas.every((area) => area > 0)).to.equal(true);
    expect(areas.reduce((sum, area) => sum + area)).to.equal(3);
  });

  it('starts from shapes and geometries as closed quads, with nothing to undo', () => {
    for (const box of [MeshBuilder.shape('box', { size: '1 2 3' }), MeshBuilder.from(new BoxGeometry(1, 2, 3))]) {
      expect([...counts(box), box.canUndo]).to.eql([8, 6, false]);
      expectSolid(box, 6);
    }
    const ring = MeshBuilder.shape('lathe', { profile: '1 0; 2 0; 2 1; 1 1; 1 0', size: '4 1 4', sides: 4 });
    expect(counts(ring)).to.eql([16, 16]);
    expectSolid(ring, 8 - 2);
    expect(counts(MeshBuilder.shape('cylinder', { sides: 6 }))).to.eql([14, 18]);
    for (const shape of ['sphere', 'cone', 'capsule', 'torus', 'ramp', 'extrude'])
      expect(openEdges(MeshBuilder.shape(shape, { sides: 7, size: '2 3 2' })), shape).to.equal(0);
  });

  it('smooths normals up to the crease angle', () => {
    const normals = (crease) => {
      const { normal } = MeshBuilder.shape('cylinder', { sides: 12 }).toGeometry(crease).attributes;
      return new Set(Array.from({ length: normal.count }, (_, i) => normal.getY(i).toFixed(2)));
    };
    expect(normals(40).size).to.equal(3);
    expect(normals(100).size).to.equal(4);
  });

  describe('extrudeFaces', () => {
    it('pulls a face out, or pushes it in, and it keeps its index', () => {
      const mesh = MeshBuilder.shape('box');
      const [top] = mesh.facing(UP);
      expect(mesh.extrudeFaces(top, 2)).to.have.length(4);
      expectNear(mesh.centreOf(top), [0, 2.5, 0]);
      expectSolid(mesh, 3);
      mesh.extrudeFaces(top, 0);
      mesh.scaleFaces(top, 0.5);
      mesh.extrudeFaces(top, [0, -1, 0]);
      expectSolid(mesh, 2.75);
    });

    it('moves neighbours as one, each by the full distance, with no wall between them', () => {
      const mesh = MeshBuilder.shape('box');
      expect(mesh.extrudeFaces([...mesh.facing(UP), ...mesh.facing([1, 0, 0])], 1)).to.have.length(6);
      expectSolid(mesh, 4);
      const can = MeshBuilder.shape('cylinder', { sides: 4, size: 2 });
      can.extrudeFaces([...can.facing(UP), ...can.facing([0, -1, 0])], 1);
      expect(can.vertices).to.have.length(18);
      expectSolid(can, 8);
    });

    for (const by of [2, -2, [1, -2, 0]]) {
      it(`makes a closed mesh from an unconnected face, by ${by}`, () => {
        const mesh = ell();
        mesh.extrudeFaces(0, by);
        expectSolid(mesh, 6);
      });
    }
  });

  it('extrudes edges, joined, into faces that face the same side whichever way the edge is named', () => {
    const mesh = MeshBuilder.from(new PlaneGeometry(2, 1, 2, 1));
    const [left, right] = [mesh.nearestEdge([-0.5, 1, 0]), mesh.nearestEdge([0.5, 1, 0])];
    mesh.extrudeEdges(mesh.extrudeEdges([left, [...right].reverse()], UP), UP);
    expect(counts(mesh)).to.eql([12, 6]);
    expect(mesh.facing([0, 0, 1])).to.have.length(6);
    expect(Math.max(...mesh.vertices.map(({ y }) => y))).to.equal(2.5);
  });

  describe('loopCut', () => {
    it('goes right around a box at the given fraction, and leaves the texture where it was', () => {
      const mesh = MeshBuilder.shape('box');
      const edge = mesh.nearestEdge([0.5, 0, 0.5]).toSorted((a, b) => mesh.vertices[a].y - mesh.vertices[b].y);
      const ring = mesh.loopCut(edge, 0.25);
      expect(ring.map((vertex) => mesh.vertices[vertex].y)).to.eql([-0.25, -0.25, -0.25, -0.25]);
      expect(counts(mesh)).to.eql([12, 10]);
      for (const { vertices, uvs } of mesh.facing([0, 0, 1]).map((face) => mesh.faces[face]))
        expect(uvs.map(({ y }) => y - 0.5)).to.eql(vertices.map((vertex) => mesh.vertices[vertex].y));
      mesh.moveVertices(ring, [1, 0, 0]);
      expectSolid(mesh, 1);
    });

    it('runs both ways to the rim of a sheet', () => {
      const mesh = MeshBuilder.from(new PlaneGeometry(3, 1, 3, 1));
      const xs = mesh.loopCut(mesh.nearestEdge([0.5, 0, 0])).map((vertex) => Math.abs(mesh.vertices[vertex].x));
      expect([xs, mesh.faces.length]).to.eql([[1.5, 0.5, 0.5, 1.5], 6]);
    });

    it('ends at a triangle without leaving a crack', () => {
      const mesh = MeshBuilder.shape('cylinder', { sides: 4, size: 2 });
      expect(mesh.loopCut(mesh.nearestEdge([0.5, 1, 0.5]))).to.have.length(2);
      expectSolid(mesh, 4);
    });
  });

  it('stays closed through random edits, and undoes and redoes each exactly', () => {
    for (let seed = 1; seed <= 12; seed++) {
      const random = new Random(seed);
      const mesh = MeshBuilder.shape(seed % 2 ? 'box' : 'sphere', { sides: 5 });
      const anyFace = () => Math.floor(random.between(0, mesh.faces.length));
      const edits = [
        () => mesh.extrudeFaces([anyFace(), anyFace()], random.between(0.1, 0.5)),
        () => mesh.loopCut(mesh.faces[anyFace()].vertices.slice(0, 2), random.between(0.2, 0.8)),
        () => mesh.paintFaces(anyFace(), 'red'),
      ];
      const states = [stateOf(mesh)];
      for (let i = 0; i < 9; i++) {
        edits[Math.floor(random.between(0, edits.length))]();
        states.push(stateOf(mesh));
      }
      expect(openEdges(mesh), `seed ${seed}`).to.equal(0);
      for (const state of states.toReversed().slice(1)) expect([mesh.undo(), stateOf(mesh)]).to.eql([true, state]);
      expect(mesh.undo()).to.equal(false);
      for (const state of states.slice(1)) expect([mesh.redo(), stateOf(mesh)]).to.eql([true, state]);
    }
  });

  it('groups edits into one step, reverts a group that throws, and clears redo after an edit', () => {
    const mesh = MeshBuilder.shape('box');
    const start = stateOf(mesh);
    const twoEdits = () => [mesh.removeFaces(mesh.facing(UP)), mesh.addVertex('0')];
    expect(() => mesh.edit(() => [twoEdits(), mesh.undo()])).to.throw('cannot be called inside edit()');
    expect([stateOf(mesh), mesh.canUndo]).to.eql([start, false]);
    mesh.edit(twoEdits);
    expect(counts(mesh)).to.eql([9, 5]);
    mesh.undo();
    expect([stateOf(mesh), mesh.canRedo]).to.eql([start, true]);
    mesh.addVertex('0');
    expect(mesh.redo()).to.equal(false);
  });

  describe('simplify', () => {
    it('refuses a mesh whose triangles nearly all meet at one point, which would take minutes', async () => {
      const position = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0);
      const indices = Uint32Array.from({ length: 300_000 }, (_, i) => i % 3);
      const task = {
        positions: position,
        indices,
        traits: position,
        weights: [1, 1, 1],
        seamsFrom: 3,
        share: 0.5,
        error: 0.05,
      };
      const outcome = await runInWorker(reduce, task).catch(({ message }) => message);
      expect(outcome).to.contain('100000 triangles of the mesh meet at one point');
    });

    it('keeps the shape closed with a fraction of the triangles, and can be undone', async () => {
      const mesh = MeshBuilder.from(new TorusKnotGeometry(1, 0.3, 96, 16));
      const [before, volume] = [stateOf(mesh), volumeOf(mesh)];
      await mesh.simplify(0.25);
      expect(mesh.faces.length).to.be.within(700, 768);
      expect(mesh.vertices.length).to.equal(mesh.faces.length / 2);
      expectSolid(mesh, volume, volume * 0.2);
      mesh.undo();
      expect(stateOf(mesh)).to.eql(before);
    });

    it('keeps the border between two colours', async () => {
      const mesh = MeshBuilder.from(new PlaneGeometry(4, 4, 16, 16).deleteAttribute('uv'));
      mesh.paintFaces(
        [...mesh.faces.keys()].filter((face) => mesh.centreOf(face).x > 1),
        'red',
      );
      await mesh.simplify(0.01, 0.001);
      expect(mesh.faces.length).to.be.below(12);
      for (const [face, { color }] of mesh.faces.entries()) expect(color === 'red').to.equal(mesh.centreOf(face).x > 1);
    });

    it('stops at the error, and loses no edit that is made meanwhile', async () => {
      const mesh = MeshBuilder.shape('sphere');
      await mesh.simplify(0.01, 0.02);
      expect(mesh.faces.length).to.be.within(60, 600);
      const outcome = mesh.simplify().catch(({ message }) => message);
      const added = mesh.addVertex('9 9 9');
      expect(await outcome).to.contain('edited during simplify()');
      expect(mesh.vertices[added].x).to.equal(9);
    });
  });

  for (const [call, message] of [
    [(mesh) => mesh.addVertex([1, NaN, 0]), 'the position is "1 NaN 0"; expected three numbers'],
    [(mesh) => mesh.addFace([0, 1, 8]), 'there is no vertex 8; they go from 0 to 7'],
    [(mesh) => mesh.addFace([0, 1, 2, 1]), 'three vertices or more, each once'],
    [(mesh) => mesh.addFace([0, 1, 2], { uvs: ['0 0'] }), '3 vertices and 1 uvs'],
    [(mesh) => mesh.paintFaces(0, 'reed'), 'expected a CSS colour'],
    [(mesh) => mesh.extrudeFaces([0, 6], 1), 'there is no face 6'],
    [(mesh) => mesh.extrudeFaces(undefined, 1), 'there is no face undefined'],
    [(mesh) => mesh.extrudeEdges([0, 1], UP), 'an edge is two different vertices'],
    [(mesh) => mesh.loopCut([0, 1], 1), 'expected between 0 and 1'],
    [(mesh) => mesh.loopCut([mesh.faces[0].vertices[0], mesh.faces[0].vertices[2]]), 'no face has an edge between'],
    [() => MeshBuilder.shape('spere'), 'did you mean "sphere"'],
    [() => MeshBuilder.shape('lathe', { profile: '-1 0; 1 1' }), 'a radius of 0 or more'],
    [() => MeshBuilder.shape('box', { szie: 2 }), 'did you mean "size"'],
    [() => MeshBuilder.from({}), 'expected a three.js BufferGeometry'],
  ]) {
    it(`throws "${message}" and changes nothing`, () => {
      const mesh = MeshBuilder.shape('box');
      expect(() => call(mesh)).to.throw(message);
      expect([...counts(mesh), mesh.canUndo]).to.eql([8, 6, false]);
    });
  }
});
