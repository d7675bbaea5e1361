import { expect } from '@open-wc/testing';
import { byId, listen, stageOf } from '../support/page.js';
import { GROUND, headingOf, tiltOf } from './fleet.js';
import { itHandlesWell } from './handling.js';

const TRUCK = '/third-party/kenney/racing/vehicle-truck-green.glb';

describe("Kenney's truck", () => {
  itHandlesWell([
    { name: 'as authored', k: 0.7, attributes: `src="${TRUCK}"` },
    { name: 'small', k: 0.15, attributes: `src="${TRUCK}" scale="0.2" mass="2" speed="8"` },
    {
      name: 'as a large child',
      k: 2,
      attributes: 'mass="9000"',
      inside: `<gltf-model src="${TRUCK}" fit="8"></gltf-model>`,
    },
  ]);

  it('stands on its own wheels, and rides the bump on its springs', async () => {
    const stage =
      await stageOf(`${GROUND}<vehicle-body id="truck" src="${TRUCK}" speed="6" position="0 0.2 0"></vehicle-body>
      <rigid-body type="fixed" src="/third-party/kenney/racing/track-bump.glb" position="1.9 0 10"></rigid-body>`);
    const { truck } = byId(stage);
    const hits = listen(truck, 'collision-start');
    stage.step(90);
    expect(truck.position.y).to.be.closeTo(0, 0.002);
    truck.throttle = 1;
    const tilts = Array.from({ length: 240 }, () => (stage.step(), tiltOf(truck)));
    expect(Math.max(...tilts)).to.be.within(3, 30);
    expect([tilts.at(-1) < 1, Math.abs(headingOf(truck)) < 10, truck.position.z > 18, hits.length]).to.eql([
      true,
      true,
      true,
      0,
    ]);
  });
});
