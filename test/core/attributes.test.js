import { expect } from '@open-wc/testing';
import { byId, expectWarnings, mount, nextTask, stageOf } from '../support/page.js';

describe('attributes', () => {
  it('keeps the last good value of a property, and reports a repeated mistake once', async () => {
    const stage = await stageOf('<rigid-body mass="3"></rigid-body>');
    const body = stage.firstElementChild;
    for (let i = 0; i < 3; i++) {
      body.mass = -1;
      body.position = { x: NaN, y: 0, z: 0 };
      stage.step();
    }
    expect(body.mass).to.equal(3);
    expectWarnings('mass="-1": expected a number above 0; using 3.', 'position="NaN 0 0"');
  });

  it('goes back to the default when a framework clears a property', async () => {
    const shape = (await stageOf('<mesh-shape></mesh-shape>')).firstElementChild;
    for (const cleared of [null, undefined, '']) {
      shape.shape = 'cone';
      shape.shape = cleared;
      expect(shape.shape).to.equal('box');
    }
  });

  it('takes vectors as objects, arrays and strings, and reads them back frozen at once', async () => {
    const body = (await stageOf('<rigid-body></rigid-body>')).firstElementChild;
    for (const value of [{ x: 0.1, y: 370, z: 3 }, [0.1, 370, 3], '0.1 370 3']) {
      body.position = body.rotation = body.velocity = '0';
      body.position = body.rotation = body.velocity = value;
      for (const read of [body.position, body.rotation, body.velocity])
        expect(read).to.eql({ x: 0.1, y: 370, z: 3 }).and.be.frozen;
    }
  });

  it('keeps attributes as the start and properties as the live state', async () => {
    const stage = await stageOf('<rigid-body position="0 4 0" color="red" mass="2"></rigid-body>');
    const body = stage.firstElementChild;
    const markup = body.outerHTML;
    body.color = 'blue';
    stage.step(30);
    expect(body.outerHTML).to.equal(markup);
    body.setAttribute('position', '0 4 0');
    expect(body.position.y).to.equal(4);
    body.removeAttribute('mass');
    stage.restart();
    expect([body.color, body.mass]).to.eql(['red', 1]);
  });

  it('restarts to properties that a framework set before the element joined', async () => {
    const stage = await stageOf();
    const body = Object.assign(document.createElement('rigid-body'), { position: '1 2 3', mass: 7 });
    stage.append(body);
    stage.step(20);
    body.mass = 9;
    stage.restart();
    expect([body.position, body.mass]).to.eql([{ x: 1, y: 2, z: 3 }, 7]);
  });

  it("reports a method's bad argument", async () => {
    const stage = await stageOf('<rigid-body gravity-scale="0"></rigid-body>');
    stage.firstElementChild.impulse([1, NaN, 0]);
    stage.restore({});
    expect(stage.step('many')).to.equal(0);
    expect(stage.raycast('0', '0')).to.equal(null);
    stage.step();
    expect(stage.firstElementChild.position).to.eql({ x: 0, y: 0, z: 0 });
    expectWarnings('impulse(1 NaN 0): expected three numbers', 'restore()', 'step(many)', 'a direction');
  });
});

describe('markup', () => {
  it('names a self-closing camera that has swallowed the scene', async () => {
    await stageOf('<stage-camera position="0 5 9" /><ground-plane></ground-plane>');
    expectWarnings(/<ground-plane>: is inside a <stage-camera>.*self-closing/);
  });

  it("suggests the event that was meant, and leaves a page's own alone", async () => {
    await stageOf(
      '<flow-activator event="zone-entre"></flow-activator><flow-activator event="door-open"></flow-activator>',
    );
    expectWarnings('event="zone-entre": no tag fires that (did you mean "zone-enter"?)');
  });

  it('names the parent that a tag needs', async () => {
    await stageOf('<player-control></player-control><body-collider></body-collider>');
    mount('<mesh-shape></mesh-shape>');
    await nextTask();
    expectWarnings('inside a <character-body>', 'inside a <rigid-body>', 'inside a <hybrid-stage>');
  });

  it("suggests the tag that was meant, and leaves a page's own tags and attributes alone", async () => {
    const stage = await stageOf(
      '<rigidbody></rigidbody><my-score></my-score><mesh-shape class="a" style="" title="b" data-size="1" slot=""></mesh-shape>',
    );
    stage.insertAdjacentHTML('beforeend', '<div><triger-zone></triger-zone></div>');
    await nextTask();
    expectWarnings('did you mean <rigid-body>?', 'did you mean <trigger-zone>?');
  });

  it('keeps a problem until the element has a stage', async () => {
    const body = document.createElement('rigid-body');
    body.setAttribute('mass', 'none');
    expect([body.attributes.length, body.mass, body.worldPosition]).to.eql([1, 1, { x: 0, y: 0, z: 0 }]);
    const stage = await stageOf();
    stage.append(Object.assign(body, { id: 'late' }));
    expect(stage.problems).to.have.length(1);
    expectWarnings('<rigid-body id="late"> mass="none"');
  });
});

describe('references', () => {
  const painter = (target) =>
    `<flow-activator id="go"><flow-attr target="${target}" name="color" value="red"></flow-attr></flow-activator>`;

  for (const target of ['box', '#box', '.prize', 'mesh-shape', '1st']) {
    it(`finds "${target}" in its own stage first`, async () => {
      const markup = `<mesh-shape id="${target === '1st' ? target : 'box'}" class="prize"></mesh-shape>${painter(target)}`;
      const [first, second] = [await stageOf(markup), await stageOf(markup)];
      byId(second).go.activate();
      second.step();
      expect([first, second].map((stage) => stage.firstElementChild.color)).to.eql([null, 'red']);
    });
  }

  it('finds a target that comes later, inside a shadow root', async () => {
    const root = mount('').attachShadow({ mode: 'open' });
    root.innerHTML = `<hybrid-stage manual>${painter('late')}</hybrid-stage>`;
    const stage = root.firstElementChild;
    await stage.ready;
    stage.step(2);
    stage.insertAdjacentHTML('beforeend', '<mesh-shape id="late"></mesh-shape>');
    byId(stage).go.activate();
    stage.step();
    expect(byId(stage).late.color).to.equal('red');
  });

  it('reports a missing target', async () => {
    const stage = await stageOf(painter('#nobody'));
    byId(stage).go.activate();
    stage.step(2);
    expectWarnings('target="#nobody": no element has that id');
  });
});
