// The fastest page that we can write by hand: one instanced mesh, no allocation, no interpolation and no events.
import * as THREE from 'three';
import { BACKGROUND, BOX, CANVAS, FLOOR, FLOOR_COLOR, boxesOf, cameraOf } from '../scene.js';
import { createWorld } from './world.js';

const count = Number(document.body.dataset.boxes);
const boxes = boxesOf(count);
const view = cameraOf(count);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(CANVAS.width, CANVAS.height);
renderer.setClearColor(BACKGROUND);
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(view.fov, CANVAS.width / CANVAS.height);
camera.position.set(...view.position);

const floor = new THREE.Mesh(
  new THREE.PlaneGeometry(FLOOR, FLOOR).rotateX(-Math.PI / 2),
  new THREE.MeshStandardMaterial({ color: FLOOR_COLOR }),
);
const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(BOX, BOX, BOX), new THREE.MeshStandardMaterial(), count);
mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
mesh.frustumCulled = false;
boxes.forEach(({ color }, i) => mesh.setColorAt(i, new THREE.Color(color)));
const scene = new THREE.Scene().add(floor, mesh, new THREE.AmbientLight(), new THREE.DirectionalLight());

const position = new THREE.Vector3();
const rotation = { x: 0, y: 0, z: 0, w: 1 };
const turn = new THREE.Quaternion();
const scale = new THREE.Vector3(1, 1, 1);
const matrix = new THREE.Matrix4();

window.contender = createWorld(boxes).then(({ world, bodies, heights }) => ({
  frame() {
    world.step();
    for (let i = 0; i < count; i++) {
      bodies[i].translation(position);
      const { x, y, z, w } = bodies[i].rotation(rotation);
      mesh.setMatrixAt(i, matrix.compose(position, turn.set(x, y, z, w), scale));
    }
    mesh.instanceMatrix.needsUpdate = true;
    renderer.render(scene, camera);
  },
  heights,
}));
