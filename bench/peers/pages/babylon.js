// An instance and a physics aggregate for each box, as Babylon's manual does it.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import '@babylonjs/core/Physics/v2/physicsEngineComponent.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import HavokPhysics from '@babylonjs/havok';
import { BACKGROUND, BOX, CANVAS, FLOOR, FLOOR_COLOR, GRAVITY, HAVOK_WASM, boxesOf, cameraOf } from '../scene.js';

const count = Number(document.body.dataset.boxes);
const palette = document.createElement('canvas').getContext('2d');

/** Babylon reads no colour names, and a canvas gives them back in hexadecimal. */
function colorOf(name) {
  palette.fillStyle = name;
  return Color4.FromHexString(`${palette.fillStyle}ff`);
}

async function start() {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), CANVAS));
  const engine = new Engine(canvas, true);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = colorOf(BACKGROUND);
  // With these two, each frame takes exactly one step of 1/60 s.
  scene.useConstantAnimationDeltaTime = true;
  const havok = new HavokPlugin(false, await HavokPhysics({ locateFile: () => `/${HAVOK_WASM}` }));
  scene.enablePhysics(new Vector3(0, -GRAVITY, 0), havok);

  const { fov, position } = cameraOf(count);
  const camera = new FreeCamera('camera', new Vector3(...position), scene);
  camera.fov = (fov * Math.PI) / 180;
  camera.setTarget(new Vector3(0, position[1], 0));
  new HemisphericLight('light', new Vector3(0, 1, 1), scene);

  const surface = { friction: 0.5, restitution: 0 };
  const floor = CreateBox('floor', { width: FLOOR, height: 1, depth: FLOOR }, scene);
  floor.position.y = -0.5;
  floor.material = new StandardMaterial('floor', scene);
  floor.material.diffuseColor.copyFrom(colorOf(FLOOR_COLOR));
  new PhysicsAggregate(floor, PhysicsShapeType.BOX, { mass: 0, ...surface }, scene);

  const source = CreateBox('box', { size: BOX }, scene);
  source.material = new StandardMaterial('box', scene);
  source.registerInstancedBuffer('color', 4);
  source.instancedBuffers.color = colorOf('white');
  source.isVisible = false;
  const boxes = boxesOf(count).map(({ position, color }, i) => {
    const box = source.createInstance(`box ${i}`);
    box.position.set(...position);
    box.instancedBuffers.color = colorOf(color);
    new PhysicsAggregate(box, PhysicsShapeType.BOX, { mass: 1, ...surface }, scene);
    return box;
  });
  await scene.whenReadyAsync();
  return {
    frame() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
    heights: () => boxes.map(({ position }) => position.y),
  };
}

window.contender = start();
