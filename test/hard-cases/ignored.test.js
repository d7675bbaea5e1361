import { expect } from '@open-wc/testing';
import { byId, expectWarnings, stageOf } from '../support/page.js';
import { brightness, colorAt, isGreen, isRed } from '../support/pixels.js';

describe('material attributes on a plane', () => {
  for (const [tag, camera, behind] of [
    ['ground-plane', '0 6 6', '0 -2 -2'],
    ['backdrop-plane', '0 0 8', '0 0 -2'],
  ]) {
    it(`are drawn on a <${tag}>`, async () => {
      const stage = await stageOf(`
        <stage-camera position="${camera}" look-at="0 0 0"></stage-camera>
        <mesh-shape position="${behind}" size="2" color="black" emissive="lime"></mesh-shape>
        <${tag} id="plane" size="10" color="#444"></${tag}>`);
      const { plane } = byId(stage);
      const drawnWith = (attributes) => {
        for (const [name, value] of Object.entries(attributes)) plane.setAttribute(name, value);
        const color = colorAt(stage, [0, 0, 0]);
        for (const name of Object.keys(attributes)) plane.removeAttribute(name);
        return color;
      };
      const plain = drawnWith({});
      expect([isRed(plain), isGreen(plain)]).to.eql([false, false]);
      expect(isRed(drawnWith({ emissive: 'red' })), 'emissive').to.equal(true);
      expect(isGreen(drawnWith({ opacity: 0.2 })), 'opacity').to.equal(true);
      const metal = drawnWith({ metalness: 1 });
      expect(Math.abs(brightness(metal) - brightness(plain)), 'metalness').to.be.above(4);
      expect(drawnWith({ metalness: 1, roughness: 0 }), 'roughness').not.to.eql(metal);
      expect(drawnWith({})).to.eql(plain);
    });
  }
});

describe('what the kit cannot honour is a problem', () => {
  for (const [tag, name, message] of [
    ['scene-group', 'material', 'material: only a shape, a body, a plane or a model takes one'],
    ['gltf-model', 'color', 'color: this tag has no such property'],
    ['scene-group', 'opacity', 'opacity: this tag has no such property'],
    ['rigid-body', 'visible', '(did you mean "hidden"?)'],
  ]) {
    it(`the property ${name} of a <${tag}>`, async () => {
      const element = (await stageOf(`<${tag}></${tag}>`)).firstElementChild;
      element[name] = undefined;
      expectWarnings();
      element[name] = 0.5;
      expectWarnings(message);
      expect(element[name]).to.equal(0.5);
    });
  }

  for (const [tag, attribute, message] of [
    ['mesh-shape', 'material="color: red"', 'expected the id of a <stage-material>'],
    ['gltf-model', 'color="red"', 'it belongs on tags such as <'],
    ['flat-sprite', 'oneShot', '(did you mean "one-shot"?)'],
    ['scene-group', 'size="2"', 'it belongs on tags such as <'],
    ['mesh-shape', 'speed="2"', 'it belongs on tags such as <'],
  ]) {
    it(`<${tag} ${attribute}>`, async () => {
      await stageOf(`<${tag} ${attribute} name="mine" type="mine" team="red"></${tag}>`);
      expectWarnings(message);
    });
  }

  it('an unknown or bad option of raycast', async () => {
    const stage = await stageOf('<ground-plane id="ground"></ground-plane>');
    const distance = (options) => stage.raycast([0, 5, 0], [0, -1, 0], options)?.distance ?? null;
    const good = [null, { maxDistance: '4,5' }, { maxDistance: '5,5' }, { ignore: [null] }, { ignore: stage.children }];
    expect(good.map(distance)).to.eql([5, null, 5, 5, null]);
    expectWarnings();
    expect([{ maxDistanse: 1 }, { far: 1 }, 1, { ignore: '#ground' }].map(distance)).to.eql([5, 5, 5, null]);
    expectWarnings(
      'raycast(): there is no option "maxDistanse" (did you mean "maxDistance"?)',
      'there is no option "far" (it has maxDistance, ignore, match, zones)',
      'expected options like {maxDistance, ignore, match, zones}, not "1"',
      'raycast(#ground): expected an element, or a list of elements',
    );
  });

  it('an unknown option of link and linkCamera', async () => {
    const stage = await stageOf('<ground-plane id="ground"></ground-plane><mesh-shape id="box"></mesh-shape>');
    const { ground, box } = byId(stage);
    ground.link(box, { x: 0, y: 0 }, { from: '2d', pixelPerMetre: 32 });
    ground.linkCamera({ x: 0, y: 0 }, { from: '3d', scale: 32 });
    expectWarnings(
      'link(): there is no option "pixelPerMetre" (did you mean',
      'linkCamera(): there is no option "scale"',
    );
  });
});
