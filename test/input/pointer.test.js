// Needs a page of its own: Chromium loses a second finger's events in one that has been touched.
import { expect } from '@open-wc/testing';
import { BoxGeometry, Mesh, SphereGeometry } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { mouse, onScreen, touch, within } from '../support/devices.js';
import { byId, expectNear, expectWarnings, mount, stageOf } from '../support/page.js';
import { isRed, pixelAt } from '../support/pixels.js';

/** 20 pixels a metre. */
const FRONT =
  '<stage-camera projection="orthographic" view-height="9" position="0 0 10" look-at="0 0 0"></stage-camera>';
const ABOVE = '<stage-camera position="0 8 8" look-at="0 0 0"></stage-camera>';
const PRESS = ['pointerdown', 'pointerup', 'pointercancel', 'click'];
const SKY = '6 3 0';

function pickAt(stage, point) {
  const { x, y } = onScreen(stage, point);
  return stage.pick(x, y);
}

/** The events as they are, and as "type id" in `log`. */
function hear(target, types, capture = false) {
  const events = [];
  const log = [];
  for (const type of types) {
    target.addEventListener(type, (event) => events.push(event) && log.push(`${type} ${event.target.id}`), capture);
  }
  return { events, log };
}

async function click(stage, point, button) {
  await mouse.click(onScreen(stage, point), button);
  stage.step();
}

afterEach(() => mouse.move({ x: 700, y: 500 }));

describe('stage.pick', () => {
  it('finds the nearest of a batch, with the point and the normal', async () => {
    const stage = await stageOf(`${FRONT}<mesh-shape id="far" size="4"></mesh-shape>
      <mesh-shape id="near" position="1 0 4"></mesh-shape><mesh-shape id="turned" position="-4 0 0" rotation="0 30 0" scale="-2 1 1"></mesh-shape>`);
    const hit = pickAt(stage, '1.2 0.3 0');
    expect(hit.element.id).to.equal('near');
    expectNear(hit.point, [1.2, 0.3, 4.5]);
    expectNear(hit.normal, [0, 0, 1]);
    expect(hit.distance).to.be.closeTo(5.5, 1e-6);
    expect(pickAt(stage, '-1 0 0').element.id).to.equal('far');
    expectNear(pickAt(stage, '-4 0 0').normal, [0.5, 0, Math.sqrt(0.75)]);
    expect(pickAt(stage, SKY)).to.equal(null);
  });

  it('agrees with the drawn pixels, hole and all, in each pane of a split screen', async () => {
    const stage = await stageOf(
      `<stage-camera viewport="0 0 0.5 1" position="0 6 5" look-at="0 0 0"></stage-camera>
      <stage-camera viewport="0.5 0 0.5 1" projection="orthographic" view-height="6" position="3 5 1" look-at="0 0 0"></stage-camera>
      <scene-group rotation="20 0 10" scale="1.5"><mesh-shape shape="torus" size="2.4 0.6 2" color="red" emissive="red" roughness="1"></mesh-shape></scene-group>`,
      'background="black"',
    );
    const image = stage.capture();
    const { left, top } = stage.getBoundingClientRect();
    const drawn = (x, y) => isRed(pixelAt(image, { x, y }));
    let hits = 0;
    for (let y = 4; y < 176; y += 6) {
      for (let x = 4; x < 316; x += 6) {
        const onEdge = [-1, 1].some((by) => drawn(x + by, y) !== drawn(x, y) || drawn(x, y + by) !== drawn(x, y));
        const picked = stage.pick(left + x + 0.5, top + y + 0.5) !== null;
        if (!onEdge) expect(picked, `${x}, ${y}`).to.equal(drawn(x, y));
        hits += picked;
      }
    }
    expect(hits).to.be.above(100);
  });

  it('looks through what is not drawn, and through pointer-events: none', async () => {
    const stage = await stageOf(`${FRONT}<mesh-shape id="back"></mesh-shape>
      <scene-group hidden><mesh-shape position="0 0 2"></mesh-shape></scene-group>
      <mesh-shape position="0 0 3" disabled></mesh-shape><mesh-shape position="0 0 4" opacity="0"></mesh-shape>
      <mesh-shape position="0 0 5" draw-distance="2"></mesh-shape><trigger-zone position="0 0 6"></trigger-zone>
      <mesh-shape position="0 0 7" style="pointer-events: none"></mesh-shape><mesh-shape position="0 0 12"></mesh-shape>
      <mesh-shape id="glass" position="0 0 8" opacity="0.3"></mesh-shape>`);
    expect(pickAt(stage, '0').element.id).to.equal('glass');
    byId(stage).glass.despawn();
    expect(pickAt(stage, '0').element.id).to.equal('back');
  });

  it('finds a model’s meshes, and what a page adds to an object3D', async () => {
    const [left, right] = [-3, 3].map((x) => new Mesh(new SphereGeometry(1, 64, 32)).translateX(x));
    const file = new Blob([await new GLTFExporter().parseAsync([left, right], { binary: true })]);
    const stage = await stageOf(`${FRONT}<scene-group id="group" position="0 3 0"></scene-group>
      <gltf-model id="model" src="${URL.createObjectURL(file)}"><mesh-shape></mesh-shape></gltf-model>`);
    expect(pickAt(stage, '3 0 0').element.id).to.equal('model');
    expectNear(pickAt(stage, '-3 0 0').point, [-3, 0, 1], 0.01);
    expect(pickAt(stage, '0')).to.equal(null);
    byId(stage).group.object3D.add(new Mesh(new BoxGeometry()).translateX(2));
    expect(pickAt(stage, '2 3 0').element.id).to.equal('group');
  });

  it('has a ray that passes through what is drawn there, also on a scaled stage', async () => {
    const stage = await stageOf(ABOVE);
    const { x, y } = stage.project('2 0 -1');
    stage.style.scale = '0.5';
    const { left, top } = stage.getBoundingClientRect();
    const { origin, direction } = stage.ray(left + x / 2, top + y / 2);
    const length = Math.hypot(2, 8, 9);
    expectNear(origin, [0, 8, 8]);
    expectNear(direction, [2 / length, -8 / length, -9 / length]);
    expect(stage.pick(NaN, 0)).to.equal(null);
    expectWarnings('pick(NaN 0)');
  });
});

describe('pointer events', () => {
  const CRATE = `${FRONT}<scene-group id="group"><mesh-shape id="crate" size="2"></mesh-shape><mesh-shape id="box" position="3 0 0" size="2"></mesh-shape></scene-group>`;

  it('come in the next step, once each, with the point and the normal', async () => {
    const stage = await stageOf(CRATE, 'id="stage"');
    const { events, log } = hear(document, PRESS);
    await mouse.click(onScreen(stage, '0.5 0.5 0'));
    expect(log).to.eql([]);
    stage.step(2);
    expect(log).to.eql(['pointerdown crate', 'pointerup crate', 'click crate']);
    expect(events[2]).to.be.instanceOf(PointerEvent);
    expectNear(events[2].point, [0.5, 0.5, 1], 0.05);
    expectNear(events[2].normal, [0, 0, 1]);
    await click(stage, SKY);
    await click(stage, '0', 'right');
    expect(log.slice(3)).to.eql([
      'pointerdown stage',
      'pointerup stage',
      'click stage',
      'pointerdown crate',
      'pointerup crate',
    ]);
  });

  it('trigger event="click" once, on the element and on the stage', async () => {
    const stage = await stageOf(`${FRONT}<flow-activator id="any" event="click"></flow-activator>
      <mesh-shape><flow-activator id="own" event="click"></flow-activator></mesh-shape>`);
    const { log } = hear(stage, ['activate']);
    await click(stage, '0');
    expect(log).to.eql(['activate any', 'activate own']);
  });

  it('give one click for a tap, also by a second finger, and for a script’s click', async () => {
    const stage = await stageOf(`${CRATE}<touch-stick id="stick" always></touch-stick>`);
    const { log } = hear(stage, ['click']);
    for (const finger of [0, 1]) {
      if (finger) await touch.down(0, within(byId(stage).stick, 0.2, 0.5));
      await touch.down(finger, onScreen(stage, '3 0 0'));
      await touch.up(finger);
      stage.step();
    }
    expect(log).to.eql(['click box', 'click box']);
    await touch.cancel();
    await click(stage, '3 0 0');
    const { x: clientX, y: clientY } = onScreen(stage, '0');
    stage.dispatchEvent(new MouseEvent('click', { clientX, clientY, bubbles: true }));
    stage.step();
    expect(log.slice(2)).to.eql(['click box', 'click crate']);
  });

  it('do not pass through the HUD, nor happen during a pause or with no-input', async () => {
    const stage = await stageOf(
      `${CRATE}<div id="panel" style="position: absolute; inset: 40% 45%"></div>`,
      'id="stage"',
    );
    const { log } = hear(stage, ['click']);
    await click(stage, '0');
    for (const property of ['paused', 'noInput']) {
      stage[property] = true;
      await mouse.click(onScreen(stage, '3 0 0'));
      stage[property] = false;
      stage.step();
    }
    expect(log).to.eql(['click panel', 'click stage', 'click stage']);
  });

  it('click a coin once, however fast the clicks', async () => {
    const stage = await stageOf(CRATE);
    const { crate } = byId(stage);
    const { log } = hear(crate, ['click']);
    crate.onclick = () => crate.despawn();
    await mouse.click(onScreen(stage, '0'));
    await click(stage, '0');
    expect(log).to.have.length(1);
  });

  it('enter and leave as the DOM’s do, also when the element moves, and show its cursor', async () => {
    const stage = await stageOf(CRATE);
    const { group, box } = byId(stage);
    box.style.cursor = 'grab';
    const { log } = hear(group, ['pointerenter', 'pointerleave'], true);
    await mouse.move(onScreen(stage, '0'));
    await mouse.move(onScreen(stage, '3 0 0'));
    stage.step();
    stage.draw();
    expect(log.splice(0)).to.eql([
      'pointerenter group',
      'pointerenter crate',
      'pointerleave crate',
      'pointerenter box',
    ]);
    expect(box.matches(':state(hover)')).to.equal(true);
    expect(getComputedStyle(stage.shadowRoot.querySelector('canvas')).cursor).to.equal('grab');
    box.position = '3 3 0';
    stage.draw();
    stage.step();
    expect(log.splice(0)).to.eql(['pointerleave box', 'pointerleave group']);
    await mouse.move(onScreen(stage, '0'));
    await mouse.move({ x: 600, y: 400 });
    stage.step();
    expect(log.slice(2)).to.eql(['pointerleave crate', 'pointerleave group']);
  });

  it('work in a closed shadow root', async () => {
    const root = mount('').attachShadow({ mode: 'closed' });
    root.innerHTML = `<hybrid-stage manual>${CRATE}</hybrid-stage>`;
    const stage = root.firstElementChild;
    await stage.ready;
    const { log } = hear(stage, PRESS);
    await click(stage, '0');
    expect(log).to.eql(['pointerdown crate', 'pointerup crate', 'click crate']);
  });
});

describe('dragging', () => {
  const TABLE = `<ground-plane id="floor"></ground-plane><mesh-shape id="piece" position="0 0.5 0"></mesh-shape>
    <mesh-shape id="goal" position="4 0.5 0" size="2 1 2"></mesh-shape>`;

  it('captures the pointer, slides level with the grip, reports what is below, and makes no click', async () => {
    const stage = await stageOf(ABOVE + TABLE);
    const { piece } = byId(stage);
    const { events, log } = hear(stage, [...PRESS, 'pointermove']);
    piece.onpointerdown = ({ pointerId }) => piece.setPointerCapture(pointerId);
    piece.onpointermove = ({ buttons, point }) => buttons && (piece.position = [point.x, 0.5, point.z]);
    await mouse.move(onScreen(stage, '0 1 0'));
    await mouse.down();
    for (const point of ['-12 1 0', '3 1 0', '4 1 0']) {
      await mouse.move(onScreen(stage, point));
      stage.step();
      expectNear(events.at(-1).point, point.split(' ').map(Number), 0.15);
    }
    await mouse.up();
    stage.step();
    expect(log.map((entry) => entry.replace('pointer', ''))).to.eql(
      ['move', 'down', 'move', 'move', 'move', 'up'].map((type) => `${type} piece`),
    );
    expect(events.at(-1).over.id).to.equal('goal');
  });

  it('turns an orbit camera, unless pointerdown is cancelled', async () => {
    const stage = await stageOf(`<stage-camera mode="orbit" position="0 8 8" look-at="0 0 0"></stage-camera>${TABLE}`);
    const { log } = hear(stage, ['click']);
    const turns = async () => {
      const before = stage.project('4 0 0').x;
      await mouse.move(onScreen(stage, '0 1 0'));
      await mouse.down();
      stage.step();
      await mouse.move(within(stage, 0.8, 0.5));
      await mouse.up();
      stage.step();
      return Math.abs(stage.project('4 0 0').x - before) > 1;
    };
    expect(await turns()).to.equal(true);
    byId(stage).piece.onpointerdown = (event) => event.preventDefault();
    expect(await turns()).to.equal(false);
    expect(log).to.eql([]);
  });

  it('follows two fingers without scrolling the page, and ends when they are cancelled', async () => {
    const stage = await stageOf(ABOVE + TABLE);
    mount('<div style="height: 3000px"></div>');
    const { log } = hear(stage, [...PRESS, 'pointermove']);
    await touch.down(0, onScreen(stage, '0 1 0'));
    await touch.move(0, within(stage, 0.5, 0.05));
    await touch.down(1, onScreen(stage, '4 1 0'));
    await touch.move(1, within(stage, 0.9, 0.9));
    await touch.cancel();
    stage.step();
    expect(scrollY).to.equal(0);
    expect(log).to.eql([
      ...['pointerdown piece', 'pointermove piece', 'pointerdown goal', 'pointermove goal'],
      ...['pointercancel piece', 'pointercancel goal'],
    ]);
  });

  it('ends on the stage when the element is removed on the way', async () => {
    const stage = await stageOf(ABOVE + TABLE, 'id="stage"');
    const { log } = hear(stage, PRESS);
    await mouse.move(onScreen(stage, '0 1 0'));
    await mouse.down();
    stage.step();
    byId(stage).piece.remove();
    await mouse.up();
    stage.step();
    expect(log).to.eql(['pointerdown piece', 'pointerup stage']);
  });
});

describe('stage.input.pointer and pointer actions', () => {
  it('report where the pointer is, as of the last step, and leave the hash alone', async () => {
    const [stage, twin] = [
      await stageOf(`${ABOVE}<ground-plane></ground-plane>`),
      await stageOf(`${ABOVE}<ground-plane></ground-plane>`),
    ];
    await mouse.move(onScreen(stage, '2 0 1'));
    await mouse.down();
    expect(stage.input.pointer).to.include({ ray: null, inside: false });
    stage.step();
    twin.step();
    const { pointer } = stage.input;
    expect(pointer).to.include({ inside: true, down: true, element: stage.lastElementChild });
    expectNear(pointer, Object.values(stage.project('2 0 1')), 1);
    expectNear(pointer.at, [2, 1], 0.1);
    expect(stage.hash()).to.equal(twin.hash());
  });

  it('hold an action from a press on the picture until it ends anywhere', async () => {
    const stage = await stageOf(`<button>Menu</button><input-action name="fire" pointer></input-action>
      <input-action name="aim" pointer="right"></input-action><input-action name="next" pointer="wheel-down"></input-action>`);
    const held = () => stage.step() && ['fire', 'aim', 'next'].filter((name) => stage.input.down(name));
    await mouse.click(within(stage.firstElementChild));
    expect(held()).to.eql([]);
    await mouse.click(within(stage));
    expect([held(), held()]).to.eql([['fire'], []]);
    await mouse.down();
    await mouse.down('right');
    await mouse.move({ x: 600, y: 400 });
    expect(held()).to.eql(['fire', 'aim']);
    await mouse.up();
    expect(held()).to.eql(['aim']);
    await mouse.up('right');
    stage.shadowRoot.querySelector('.picture').dispatchEvent(new WheelEvent('wheel', { deltaY: 100 }));
    expect([held(), held()]).to.eql([['next'], []]);
  });
});
