import { stageOf } from './measure.js';
import { drain, timeScriptOnly } from './script-only.js';

const TREES = 20_000;
const MAX_DRAW_CALLS = 80;
const FRAMES = 60;

/** A car laps a road over hills, with a chase camera and cascaded shadows, so what is in view keeps changing. */
async function frames(trees) {
  timeScriptOnly();
  const stage = await stageOf(`<template id="tree">
      <mesh-shape shape="cylinder" size="0.4 2 0.4" position="0 1 0" color="sienna"></mesh-shape>
      <mesh-shape shape="cone" size="3 6 3" position="0 5 0" color="forestgreen"></mesh-shape>
    </template>
    <stage-light position="4 8 3" shadows cascades></stage-light>
    <stage-camera mode="chase" target="vehicle-body"></stage-camera>
    <height-field size="600 20 600" noise resolution="256">
      <scene-path id="road" points="80 0; 0 80; -80 0; 0 -80" closed smooth width="10"></scene-path>
      ${trees ? `<prefab-scatter template="tree" count="${trees}" avoid="#road"></prefab-scatter>` : ''}
    </height-field>
    <vehicle-body position="80 20 0"><actor-brain><steer-follow path="#road"></steer-follow></actor-brain></vehicle-body>`);
  stage.style.width = '160px';
  const car = stage.querySelector('vehicle-body');
  car.recover('#road');
  stage.step(180);
  let drawn = 0;
  return {
    reset() {
      drain(stage);
      drawn = -stage.stats.frames;
    },
    run() {
      for (let i = 0; i < FRAMES; i++) stage.advance(1 / 60);
      drawn += stage.stats.frames;
      return FRAMES;
    },
    check() {
      if (drawn !== FRAMES || car.forwardSpeed < 10)
        throw new Error(`${drawn} frames were drawn, at ${car.forwardSpeed} m/s.`);
      const scatter = stage.querySelector('prefab-scatter');
      if (!scatter) return;
      if (scatter.places.length !== trees) throw new Error(`${scatter.places.length} trees were placed.`);
      const all = stage.stats.drawCalls;
      scatter.hidden = true;
      drain(stage);
      const added = all - stage.stats.drawCalls;
      if (!added || added >= MAX_DRAW_CALLS) throw new Error(`The trees took ${added} of ${all} draw calls.`);
    },
  };
}

export default [
  {
    title: `A frame of a car among 20,000 scattered trees, in under ${MAX_DRAW_CALLS} more draw calls / among none`,
    limit: 1.25,
    subject: () => frames(TREES),
    baseline: () => frames(0),
  },
];
