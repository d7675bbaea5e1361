import { expect } from '@open-wc/testing';
import { SCALE, frontOn } from '../../render/scenes.js';
import { byId, expectNear, expectWarnings, listen, mount, stageOf, takeWarnings } from '../../support/page.js';
import { isRed, region } from '../../support/pixels.js';
import { HERO, animated, holdDownloads, middleOf, slide } from './rigs.js';

const CLIPS = { Right: slide([0, 0, 0], [2, 0, 0]), 'Armature|Up': slide([0, 2, 0], [0, 2, 0]) };
const BOX = animated(CLIPS);

async function playing(attributes, src = BOX, rest = '') {
  const stage = await frontOn(`<gltf-model id="model" src="${src}" ${attributes}></gltf-model>${rest}`);
  const { model } = byId(stage);
  const after = (steps, expected, tolerance = 1e-5) => {
    stage.step(steps);
    expectNear(middleOf(model), expected, tolerance);
  };
  return { stage, model, after, ends: listen(stage, 'clip-end') };
}

describe('clips', () => {
  it('are drawn, picked and looped on the stage’s clock, each copy by itself', async () => {
    const other = `<gltf-model src="${BOX}" position="-3 0 0" recolor="*: blue"></gltf-model>`;
    const { stage, model, after, ends } = await playing('clip="Right"', BOX, other);
    stage.step(45);
    expect(region(stage.capture(), isRed).x).to.be.closeTo(160 + 1.5 * SCALE, 1);
    const { left, top } = stage.getBoundingClientRect();
    expect(stage.pick(left + 160 + 1.5 * SCALE, top + 90).element).to.equal(model);
    expect(stage.pick(left + 160, top + 90)).to.equal(null);
    expectNear(middleOf(model.nextElementSibling), [-3, 0, 0]);
    after(30, [0.5, 0, 0]);
    expect([model.currentClip, model.clipDuration, ends.length]).to.eql(['Right', 1, 0]);
    expect(model.clipTime).to.be.closeTo(0.25, 1e-9);
    stage.advance(1.5 / 60);
    expectNear(middleOf(model), [(2 * 15.5) / 60, 0, 0], 1e-5);
  });

  it('are named by index, in any case, and without an exporter’s prefix', async () => {
    const { model, after } = await playing('clip="1" fade="0"');
    after(0, [0, 2, 0]);
    model.clip = 0;
    after(30, [1, 0, 0]);
    model.clip = 'up';
    after(0, [0, 2, 0]);
    model.clip = null;
    after(1, [0, 0, 0]);
  });

  it('crossfade, also from the rest pose and in the middle of a fade', async () => {
    const { stage, model, after } = await playing('fade="1"');
    stage.step(5);
    model.clip = 'Up';
    await stage.settled;
    after(30, [0, 1, 0]);
    model.clip = 'Right';
    after(0, [0, 1, 0]);
    after(30, [0.5, 1, 0]);
    after(45, [0.5, 0, 0]);
  });

  it('follow speed, backward too, and seek', async () => {
    const { model, after } = await playing('clip="Right" speed="0.5"');
    after(60, [1, 0, 0]);
    model.speed = -1;
    after(45, [1.5, 0, 0]);
    model.speed = 0;
    model.seek(0.1);
    after(10, [0.2, 0, 0]);
  });

  it('end once with one-shot, keep their last pose and then draw no frames', async () => {
    const { stage, model, after, ends } = await playing('clip="Right" one-shot');
    stage.step(59);
    expect(ends).to.have.length(0);
    after(1, [2, 0, 0]);
    expect(ends.details).to.eql([{ clip: 'Right' }]);
    stage.advance(0.05);
    const { frames } = stage.stats;
    stage.advance(0.05);
    expect([stage.stats.frames, ends.length]).to.eql([frames, 1]);
    model.speed = -2;
    after(40, [0, 0, 0]);
    model.speed = 1;
    model.play();
    after(60, [2, 0, 0]);
    expect(ends).to.have.length(3);
  });

  it('play once on a command that a script waits for, and go back', async () => {
    const script = `<flow-script><flow-start>
      <flow-do target="#model" action="play" args="'Right'" wait></flow-do><flow-set name="done" value="true"></flow-set>
    </flow-start></flow-script>`;
    const { stage, after } = await playing('clip="Up" fade="0"', BOX, script);
    after(31, [1, 0, 0]);
    expect(stage.vars.done).to.equal(undefined);
    after(32, [0, 2, 0]);
    expect(stage.vars.done).to.equal(true);
  });

  it('keep to glTF’s step, cubic and spherical interpolation', async () => {
    const still = [0, 0, 0];
    const src = animated({
      step: [
        { values: [still, [2, 0, 0]], times: [0, 0.5], interpolation: 'STEP' },
        {
          path: 'scale',
          values: [
            [1, 1, 1],
            [1, 1, 1],
          ],
        },
      ],
      cubic: [
        { values: [still, still, [0, 4, 0], still, [2, 0, 0], still], times: [0, 2], interpolation: 'CUBICSPLINE' },
      ],
      turn: [
        {
          path: 'rotation',
          values: [
            [0, 0, 0, 1],
            [0, 0, Math.sin(1.5), Math.cos(1.5)],
          ],
        },
      ],
    });
    const { stage, model, after } = await playing('clip="step" fade="0"', src);
    after(29, [0, 0, 0]);
    after(2, [2, 0, 0]);
    model.clip = 'cubic';
    after(30, [0.3125, 1.125, 0]);
    model.clip = 'turn';
    stage.step(15);
    expect(model.findNode('Box').rotation.z).to.be.closeTo(0.75, 1e-5);
  });

  it('are right straight after a restore or a restart, and count in the hash', async () => {
    const { stage, model, after, ends } = await playing('clip="Up" fade="1"');
    stage.step(10);
    Object.assign(model, { clip: 'Right', oneShot: true });
    stage.step(30);
    const [snapshot, hash, picture] = [stage.snapshot(), stage.hash(), stage.capture().data];
    stage.step(40);
    const later = stage.hash();
    stage.restore(snapshot);
    after(0, [0.5, 1, 0]);
    expect(stage.hash()).to.equal(hash);
    expect(stage.capture().data.every((byte, i) => byte === picture[i])).to.equal(true);
    stage.step(40);
    expect([stage.hash(), ends.length]).to.eql([later, 2]);
    stage.restore(snapshot);
    model.seek(0);
    stage.step(40);
    expect(stage.hash()).not.to.equal(later);
    stage.restart();
    after(0, [0, 2, 0]);
  });

  it('are drawn only where they have taken a skin into view', async () => {
    const stage = await frontOn(`<gltf-model id="suit" src="${HERO}" position="-10 -2 0" rotation="0 90 0"
      clip="Run" recolor="*: red" one-shot scale="2.5"></gltf-model><stage-light type="ambient"></stage-light>`);
    const { suit } = byId(stage);
    stage.draw();
    const { drawCalls } = stage.stats;
    expect(drawCalls).to.be.below(suit.materials.length);
    stage.step(60);
    const { min, max } = suit.bounds;
    expect(region(stage.capture(), isRed).x).to.be.within(160 + min.x * SCALE, 160 + max.x * SCALE);
    expect(stage.stats.drawCalls).to.be.at.least(drawCalls + suit.materials.length);
  });

  it('start afresh in a spawned copy, and come back with it in a restore', async () => {
    const template = `<template id="box"><gltf-model src="${BOX}" clip="Right" one-shot></gltf-model></template>`;
    const stage = await stageOf(template);
    stage.step(20);
    stage.spawn('box');
    expect(stage.step(30)).to.equal(30);
    const model = stage.querySelector('gltf-model');
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    model.despawn();
    stage.step(5);
    stage.restore(snapshot);
    expectNear(middleOf(model), [1, 0, 0], 1e-5);
    expect(stage.hash()).to.equal(hash);
  });

  it('make the stage wait for a one-shot’s file, and keep a loop’s time without it', async () => {
    await playing('clip="0"');
    const src = animated(CLIPS);
    const release = holdDownloads(src);
    const [loop, shot] = ['', 'one-shot'].map(
      (more) =>
        mount(`<hybrid-stage manual><gltf-model src="${src}" clip="Right" ${more}></gltf-model></hybrid-stage>`)
          .firstChild,
    );
    await loop.ready;
    const taken = [loop.step(30), shot.step(30)];
    const hash = loop.hash();
    release();
    expect(taken).to.eql([30, 0]);
    await Promise.all([loop.settled, shot.ready]);
    expectNear(middleOf(loop.firstChild), [1, 0, 0], 1e-5);
    expect([loop.hash(), shot.step(30)]).to.eql([hash, 30]);
  });
});

describe('a model’s parts', () => {
  const ARM = animated(
    {
      Lift: [
        {
          path: 'rotation',
          values: [
            [0, 0, 0, 1],
            [0, 0, Math.SQRT1_2, Math.SQRT1_2],
          ],
        },
      ],
    },
    [
      { name: 'rig:Arm', material: 'sleeve', color: [0, 0, 1, 1] },
      { name: 'Hand.R', material: 'glove', color: [0, 0, 1, 1], translation: [2, 0, 0], scale: [0.01, 0.01, 0.01] },
    ],
  );
  const arm = (inside, attributes = '') => `<gltf-model id="model" src="${ARM}" ${attributes}>${inside}</gltf-model>`;

  it('are found by name, and belong to that element alone', async () => {
    const stage = await frontOn(
      `${arm('', 'clip="Lift" speed="0"')}<gltf-model src="${ARM}" position="-3 0 0"></gltf-model>`,
    );
    const { model } = byId(stage);
    expect(model.nodes).to.eql(['rig:Arm', 'Hand.R']);
    model.findMaterial('sleeve').color.set('red');
    model.findNode('arm').position.y = 2;
    model.speed = 1e-9;
    stage.step();
    const red = region(stage.capture(), isRed);
    expectNear(red, [160, 90 - 2 * SCALE], 1);
    expect(red.width).to.be.closeTo(SCALE, 2);
  });

  it('carry a child on a bone, at its own size, in the picture and in the game', async () => {
    const held = `<mesh-shape id="held" bone="Hand.R" position="0.5 0 0" size="0.4" color="red">
      <trigger-zone size="0.4"></trigger-zone></mesh-shape><mesh-shape color="red"></mesh-shape>`;
    const target = '<rigid-body position="0 2.5 0" size="0.2" gravity-scale="0" hidden></rigid-body>';
    const stage = await frontOn(arm(held, 'clip="Lift" one-shot') + target);
    const { held: child } = byId(stage);
    const entries = listen(stage, 'zone-enter');
    expectNear(child.worldPosition, [2.5, 0, 0]);
    stage.step(30);
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    stage.step(31);
    const red = region(stage.capture(), isRed);
    expectNear(red, [160, 90 - 2.5 * SCALE], 1);
    expect(red.width).to.be.closeTo(0.4 * SCALE, 2);
    expect(entries).to.have.length(1);
    const later = stage.hash();
    stage.restore(snapshot);
    expectNear(child.worldPosition, [2.5 * Math.SQRT1_2, 2.5 * Math.SQRT1_2, 0], 1e-5);
    expect(stage.hash()).to.equal(hash);
    stage.step(31);
    expect(stage.hash()).to.equal(later);
    child.bone = 'Arm';
    stage.step();
    expectNear(child.worldPosition, [0, 0.5, 0], 1e-5);
    stage.restart();
    expectNear(child.worldPosition, [2.5, 0, 0]);
  });

  it('carry a kinematic body that pushes others, and let a child go', async () => {
    const bat = '<rigid-body id="bat" type="kinematic" bone="Hand.R" size="0.5"></rigid-body>';
    const ball = '<rigid-body id="ball" shape="sphere" position="1.4 1.4 0" size="0.4" gravity-scale="0"></rigid-body>';
    const stage = await stageOf(arm(bat, 'clip="Lift" one-shot') + ball);
    const { bat: held, ball: hit } = byId(stage);
    stage.step(61);
    expectNear(held.worldPosition, [0, 2, 0], 1e-4);
    expect(hit.velocity.x).to.be.below(-1);
    held.bone = null;
    stage.append(held);
    stage.step();
    expectNear(held.worldPosition, [0, 2, 0], 1e-4);
  });

  it('move as their own tracks say, also with a name that three.js would give to another', async () => {
    const parts = ['Cube', 'Cube', 'Cube_1'].map((name) => ({ name }));
    const src = animated({ Lift: [{ node: 2, values: [0, 2].map((y) => [0, y, 0]) }] }, parts);
    const stage = await stageOf(`<gltf-model src="${src}" clip="Lift"></gltf-model>`);
    const model = stage.firstElementChild;
    stage.step(30);
    const { position, parent } = model.findNode('Cube_1');
    expect(parent.position.y).to.equal(0);
    expectNear(position, [0, 1, 0], 1e-4);
  });

  it('are a problem, and no error, when they are named by an object with no prototype', async () => {
    const { firstElementChild: model } = await stageOf(`<gltf-model src="${animated({})}"></gltf-model>`);
    const bare = Object.assign(Object.create(null), { name: 'nope' });
    model.gaits = { idle: bare };
    model.lights = Object.assign(Object.create(null), { amount: 'lots' });
    expect(model.findNode(bare) === null).to.be.true;
    expect(takeWarnings().join()).to.match(/lights="lots".*has no node "nope"/s);
  });

  it('are found in any case, and suggested for a near miss also behind an exporter’s prefix', async () => {
    const src = animated({}, [{ name: 'head', translation: [1, 0, 0] }, { name: 'mixamorig:Spine' }]);
    const riders = ['Head', 'Haed', 'Spien'].map((bone) => `<scene-group bone="${bone}"></scene-group>`);
    const stage = await stageOf(`<gltf-model src="${src}">${riders.join('')}</gltf-model>`);
    expectNear(stage.querySelector('scene-group').worldPosition, [1, 0, 0]);
    expectWarnings('no bone "Haed" (did you mean "head"?)', 'no bone "Spien" (did you mean "Spine"?)');
  });

  it('give a problem for an unknown name, which lists those that exist', async () => {
    const inside = '<mesh-shape bone="Hand.L"></mesh-shape><ik-chain root="Leg" tip="Hand.R"></ik-chain>';
    const stage = await stageOf(arm(inside, 'clip="Lfit" gaits="run: 4"'));
    const { model } = byId(stage);
    expectWarnings(
      'bone: the model has no bone "Hand.L" (did you mean "Hand.R"?); it has "rig:Arm", "Hand.R".',
      '<ik-chain> root: the model has no bone "Leg"; it has "rig:Arm", "Hand.R".',
      'clip: the model has no clip "Lfit" (did you mean "Lift"?); it has "Lift".',
      'gaits: the model has no clip "4"; it has "Lift".',
    );
    expect([model.findNode('Tail'), model.findMaterial('boot')]).to.eql([null, null]);
    model.play('Bow');
    model.gaits = 'rnu: Lift';
    stage.insertAdjacentHTML('beforeend', '<mesh-shape bone="Hand.R"></mesh-shape><ik-chain></ik-chain>');
    expect(stage.step()).to.equal(1);
    expectWarnings(
      'no node "Tail"; it has "rig:Arm", "Hand.R".',
      'no material "boot"; it has "sleeve", "glove".',
      'did you mean "run"?',
      'bone="Hand.R": its parent must be a <gltf-model>',
      'must be inside a <gltf-model>',
      'no clip "Bow"; it has "Lift".',
    );
  });
});
