import { advance, createRoot, extend } from '@react-three/fiber';
import { CuboidCollider, InstancedRigidBodies, Physics, RigidBody } from '@react-three/rapier';
import { Suspense, createElement as h, useEffect, useLayoutEffect, useRef } from 'react';
import * as THREE from 'three';
import { BACKGROUND, BOX, CANVAS, FLOOR, FLOOR_COLOR, STEP, boxesOf, cameraOf } from '../scene.js';

const count = Number(document.body.dataset.boxes);
const boxes = boxesOf(count);
const bodies = { current: [] };
const boxGeometry = () => h('boxGeometry', { args: [BOX, BOX, BOX] });

/** One body per box, as the library's manual shows. */
function BodyPerBox() {
  return boxes.map(({ position, color }, i) =>
    h(
      RigidBody,
      { key: i, position, ref: (body) => void (bodies.current[i] = body) },
      h('mesh', null, boxGeometry(), h('meshStandardMaterial', { color })),
    ),
  );
}

function Instanced() {
  const mesh = useRef();
  useLayoutEffect(() => boxes.forEach(({ color }, i) => mesh.current.setColorAt(i, new THREE.Color(color))), []);
  return h(
    InstancedRigidBodies,
    { ref: bodies, instances: boxes.map(({ position }, key) => ({ key, position })) },
    h(
      'instancedMesh',
      { ref: mesh, args: [undefined, undefined, count], count, frustumCulled: false },
      boxGeometry(),
      h('meshStandardMaterial'),
    ),
  );
}

function Scene({ onReady }) {
  useEffect(onReady, []);
  return h(
    Physics,
    { timeStep: STEP },
    h('color', { attach: 'background', args: [BACKGROUND] }),
    h('ambientLight'),
    h('directionalLight'),
    h(
      'mesh',
      { rotation: [-Math.PI / 2, 0, 0] },
      h('planeGeometry', { args: [FLOOR, FLOOR] }),
      h('meshStandardMaterial', { color: FLOOR_COLOR }),
    ),
    h(CuboidCollider, { args: [FLOOR / 2, 0.5, FLOOR / 2], position: [0, -0.5, 0] }),
    h('instanced' in document.body.dataset ? Instanced : BodyPerBox),
  );
}

async function start() {
  extend(THREE);
  const root = createRoot(document.body.appendChild(document.createElement('canvas')));
  await root.configure({
    frameloop: 'never',
    dpr: 1,
    size: { ...CANVAS, top: 0, left: 0 },
    camera: { ...cameraOf(count), rotation: [0, 0, 0] },
  });
  await new Promise((resolve) => root.render(h(Suspense, null, h(Scene, { onReady: resolve }))));
  // Colliders are inferred in a later render.
  const built = () => bodies.current.length === count && bodies.current.every((body) => body?.numColliders());
  while (!built()) await new Promise((resolve) => setTimeout(resolve));
  let time = STEP / 2;
  return {
    frame: () => advance((time += STEP)),
    heights: () => bodies.current.map((body) => body.translation().y),
  };
}

window.contender = start();
