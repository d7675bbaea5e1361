import { expect } from '@open-wc/testing';
import { html, render } from 'lit';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { PhysicsSystem } from '../../src/physics/physics-system.js';
import { bodyWith, DROP, SPACE, topAt } from '../support/bodies.js';
import { keywordsOf, TAGS, VALUES } from '../support/manifest.js';
import { byId, expectNear, mount, nextTask, stageOf, takeWarnings } from '../support/page.js';
import { wasmBytes } from '../support/wasm.js';

/** Replaces a method until the result is called. `before` sees each call. */
function spy(owner, name, before) {
  const original = owner[name];
  owner[name] = function (...args) {
    before.apply(this, args);
    return original.apply(this, args);
  };
  return () => (owner[name] = original);
}

describe('hard cases of the life cycle', () => {
  it('a body that is moved to another parent keeps its world pose and velocity, with one collider', async () => {
    const { stage, body, group } = await bodyWith(
      'velocity="3 0 0"',
      SPACE,
      '<scene-group id="group" position="5 5 5" rotation="0 90 0" scale="2"></scene-group>',
    );
    stage.step(20);
    group.append(body);
    expectNear(body.worldPosition, [1, 0, 0], 1e-4);
    stage.step(20);
    expectNear(body.worldPosition, [2, 0, 0], 1e-4);
    expect(stage.stats.bodies).to.equal(1);
    expect(topAt(stage, 2)).to.be.closeTo(0.5, 1e-4);
  });

  it('a stage that is removed at any moment of its start settles ready, and runs when it is added again', async () => {
    const waits = [() => undefined, () => Promise.resolve(), nextTask, () => new Promise(requestAnimationFrame)];
    for (const [i, wait] of waits.entries()) {
      const holder = mount(
        `<hybrid-stage manual hidden>${DROP}<prefab-copy src="/test/scene/levels/two.html?${i}"></prefab-copy></hybrid-stage>`,
      );
      const stage = holder.firstElementChild;
      const promises = [stage.ready, stage.settled];
      await wait();
      stage.remove();
      await Promise.all(promises);
      await nextTask();
      expect(stage.step()).to.equal(0);
      holder.append(stage);
      await stage.ready;
      expect(stage.step(120)).to.equal(120);
      expect(byId(stage).box.position.y).to.be.closeTo(0.5, 0.01);
    }
  });

  it('a stage that is made and removed 50 times leaves no context, listener, wasm memory or GPU object', async () => {
    const witness = await stageOf(DROP);
    const { World } = runtimeOf(witness).existing(PhysicsSystem).rapier;
    const once = async () => {
      const stage = await stageOf(`${DROP}<mesh-shape shape="cone"></mesh-shape><touch-stick></touch-stick>
        <character-body><player-control></player-control></character-body><flow-activator event="click"></flow-activator>`);
      stage.step(2);
      stage.draw();
      stage.remove();
      await nextTask();
      return new WeakRef(stage);
    };
    await once();
    const measure = () => [witness.stats.geometries, witness.stats.textures, wasmBytes(witness)];
    const before = measure();
    const [contexts, listeners, worlds, stages] = [new Set(), [], new Set(), []];
    const restorers = [
      spy(HTMLCanvasElement.prototype, 'getContext', function (type) {
        if (type.startsWith('webgl')) contexts.add(this);
      }),
      spy(EventTarget.prototype, 'addEventListener', function (type, listener, options) {
        if (this === window || this === document) listeners.push({ type, signal: options?.signal });
      }),
      spy(World.prototype, 'step', function () {
        worlds.add(this);
      }),
    ];
    try {
      for (let i = 0; i < 50; i++) stages.push(await once());
    } finally {
      for (const restore of restorers) restore();
    }
    expect([contexts.size, worlds.size, listeners.length > 50]).to.eql([0, 50, true]);
    expect(
      [...worlds].filter(({ bodies }) => bodies),
      'worlds that were not freed',
    ).to.eql([]);
    expect(listeners.filter(({ signal }) => !signal?.aborted)).to.eql([]);
    expect(measure()).to.eql(before);
    if (!globalThis.gc) return;
    listeners.length = 0;
    await globalThis.gc({ type: 'major', execution: 'async' });
    expect(stages.filter((stage) => stage.deref()).length).to.be.below(5);
  });

  it('a property set before the tag is defined, and an impulse right after append, both take effect', async () => {
    const stage = await stageOf();
    const template = document.createElement('template');
    template.innerHTML = '<rigid-body mass="2"></rigid-body>';
    const body = Object.assign(template.content.firstElementChild, { mass: 5, position: [1, 0, 0] });
    expect(body.impulse).to.equal(undefined);
    stage.append(body);
    body.impulse('10 0 0');
    expect(body.velocity.x).to.be.closeTo(2, 1e-6);
    expect(body.position.x).to.equal(1);
  });

  it('removing any attribute of any tag brings its default back', () => {
    let changed = 0;
    for (const tag of TAGS) {
      for (const attribute of tag.attributes) {
        const element = document.createElement(tag.tagName);
        const read = () => JSON.stringify(element[attribute.fieldName]);
        const initial = read();
        const differs = [...keywordsOf(attribute), ...VALUES].some((value) => {
          element.setAttribute(attribute.name, value);
          return read() !== initial;
        });
        element.removeAttribute(attribute.name);
        expect(read(), `<${tag.tagName} ${attribute.name}>`).to.equal(initial);
        changed += differs;
      }
    }
    expect(changed / TAGS.flatMap(({ attributes }) => attributes).length).to.be.above(0.97);
    expect(takeWarnings()).to.eql([]);
  });

  it('a stage that Lit renders in a shadow root resolves references, and no side upsets the other', async () => {
    const root = mount('').attachShadow({ mode: 'open' });
    const draw = (names) =>
      render(
        html`<hybrid-stage manual>
          <ground-plane></ground-plane>
          ${names.map((name, i) => html`<rigid-body id=${name} position="${i * 2} 4 0" .color=${'red'}></rigid-body>`)}
          <trigger-zone position="0 0.5 0" match="#a">
            <flow-activator event="zone-enter"><flow-do target="#b" action="despawn"></flow-do></flow-activator>
          </trigger-zone>
        </hybrid-stage>`,
        root,
      );
    draw(['a', 'b']);
    const stage = root.firstElementChild;
    await stage.ready;
    stage.step(120);
    draw(['a', 'b', 'c']);
    stage.step();
    const { a, b } = byId(stage);
    expect([b.gone, b.isConnected]).to.eql([true, true]);
    expect(a.position.y).to.be.closeTo(0.5, 0.01);
    stage.restart();
    draw(['a']);
    expect([stage.step(), stage.stats.bodies]).to.eql([1, 1]);
    expect(a.position.y).to.be.closeTo(4, 0.01);
  });
});
