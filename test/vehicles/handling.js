import { listen } from '../support/page.js';
import { GROUND, fleetOn, headingOf, radiusOf, slideOf, speedOf, tiltOf } from './fleet.js';

const SLOPE = '<rigid-body type="fixed" size="200 1 200" position="0 -1.2 0" rotation="-20 0 15"></rigid-body>';

/** Metres after which a vehicle is at its top speed. */
const runUp = (k) => (k < 0.5 ? 10 : 70);

/** What every vehicle must do with no tuning. */
export function itHandlesWell(fleet) {
  it('settles level, sleeps, and goes straight up to its top speed', async () => {
    const { stage, set, each } = await fleetOn(fleet);
    stage.step(60);
    each((car, is) => is([tiltOf(car) < 0.1, car.grounded, car.sleeping]).to.eql([true, true, true]));
    set({ throttle: 1 });
    stage.step(300);
    each((car, is) => {
      is(car.forwardSpeed).to.be.closeTo(car.speed, 0.05);
      is(Math.abs(car.position.x)).to.be.below(0.01 * car.position.z);
      is([car.skidding, car.revs > 0.95]).to.eql([false, true]);
    });
    set({ throttle: -1 });
    stage.step(120);
    each((car, is) => is(car.forwardSpeed).to.be.below(0));
    set({ throttle: 0 });
    stage.step(300);
    each((car, is) => is(speedOf(car)).to.be.below(0.001));
  });

  it('turns tighter when slow, and neither rolls nor skids at full lock or in a slalom', async () => {
    const { stage, set, each, most } = await fleetOn(fleet);
    set({ throttle: 0.15, steering: 1 });
    stage.step(20);
    each((car, is) => is(headingOf(car)).to.be.below(0));
    stage.step(60);
    const slow = each(radiusOf);
    set({ throttle: 1 });
    const tilts = [most(360, tiltOf)];
    each((car, is, k, i) => {
      is(radiusOf(car)).to.be.above(2.5 * slow[i]);
      is([car.forwardSpeed > 0.95 * car.speed, car.skidding]).to.eql([true, false]);
    });
    for (const steering of [-1, 1, -1, 1]) {
      set({ steering });
      tilts.push(most(25, tiltOf));
    }
    each((car, is, k, i) => is(Math.max(...tilts.map((row) => row[i]))).to.be.below(10));
  });

  it('drifts on the handbrake, tighter than it grips, without spinning, and straightens after', async () => {
    const { stage, set, each, most } = await fleetOn(fleet);
    set({ throttle: 1 });
    stage.step(240);
    set({ steering: 1 });
    stage.step(60);
    const gripping = each(radiusOf);
    set({ handbrake: true });
    const slides = most(100, slideOf);
    each((car, is, k, i) => {
      is(slides[i]).to.be.within(15, 45);
      is(radiusOf(car)).to.be.below(0.75 * gripping[i]);
      is([car.skidding, car.matches(':state(skidding)'), car.forwardSpeed > 0.5 * car.speed]).to.eql([
        true,
        true,
        true,
      ]);
    });
    set({ handbrake: false, steering: 0 });
    stage.step(75);
    each((car, is) => is([slideOf(car) < 2, Math.abs(car.spin.y) < 2, car.skidding]).to.eql([true, true, false]));
  });

  it('lands a jump on its wheels and keeps its speed', async () => {
    const ramp = ({ k }, layers) =>
      `<rigid-body ${layers} type="fixed" shape="ramp" rotation="0 180 0" size="20 ${2 * k} ${8 * k}" position="0 ${k} ${runUp(k)}"></rigid-body>`;
    const { set, each, most } = await fleetOn(fleet, ramp);
    const flown = fleet.map(() => 0);
    set({ throttle: 1 });
    const tilts = most(400, (car, i) => ((flown[i] += !car.grounded), tiltOf(car)));
    each((car, is, k, i) => {
      is(flown[i]).to.be.above(20);
      is(tilts[i]).to.be.below(25);
      is([car.grounded, tiltOf(car) < 2, Math.abs(headingOf(car)) < 2]).to.eql([true, true, true]);
      is(car.forwardSpeed).to.be.above(0.9 * car.speed);
    });
  });

  it('holds on a slope of 25°, and climbs it', async () => {
    const { stage, set, each } = await fleetOn(fleet, SLOPE);
    stage.step(60);
    const parked = each(({ position }) => position);
    stage.step(240);
    each(({ position }, is, k, i) =>
      is(Math.hypot(position.x - parked[i].x, position.z - parked[i].z)).to.be.below(0.001),
    );
    set({ throttle: 1 });
    stage.step(90);
    each((car, is, k, i) => is(car.position.y - parked[i].y).to.be.above(1));
  });

  it('crosses flush pieces of track with no bump, also with its wheels on a seam', async () => {
    const tile = (_, i) =>
      `<rigid-body type="fixed" collider="${i % 3 ? 'auto' : 'mesh'}" size="10 1 4" position="${i % 2 ? 5.81 : -4.19} -0.5 ${4 * (i >> 1) - 8}"></rigid-body>`;
    const { stage, set, each, most } = await fleetOn(fleet, Array.from({ length: 60 }, tile).join(''));
    const hits = listen(stage, 'collision-start');
    set({ throttle: 0.6 });
    stage.step(180);
    const bumps = most(150, ({ velocity }) => Math.abs(velocity.y));
    each((car, is, k, i) => is([bumps[i] < 0.005, car.position.z > 20, hits.length]).to.eql([true, true, 0]));
  });

  it('trips a zone, and breaks through a fence', async () => {
    const things = ({ k }, layers) => `
      <trigger-zone size="${8 * k} ${2 * k} 0.1" position="0 ${k} ${runUp(k) / 2}"></trigger-zone>
      <destroyable-prop ${layers} type="fixed" size="${8 * k} ${1.2 * k} ${0.1 * k}" position="${k} ${0.6 * k} ${runUp(k)}"></destroyable-prop>`;
    const { stage, set, each } = await fleetOn(fleet, things);
    const [entries, breaks] = [listen(stage, 'zone-enter'), listen(stage, 'prop-break')];
    const after = new Map();
    set({ throttle: 1 });
    for (let step = 0; step < 330; step++) {
      const broken = breaks.details.map(({ other }) => other);
      stage.step();
      for (const car of broken) if (!after.has(car)) after.set(car, car.forwardSpeed);
    }
    const zones = stage.querySelectorAll('trigger-zone');
    each((car, is, k, i) => {
      is(entries.filter(({ target, detail }) => target === zones[i] && detail.other === car)).to.have.length(1);
      is(after.get(car)).to.be.above(0.75 * car.speed);
      is(Math.abs(headingOf(car))).to.be.below(3);
    });
  });

  it('is put back on its wheels by recover(), and by itself if it has a driver', async () => {
    const { stage, set, each } = await fleetOn(fleet, GROUND);
    const overturn = () => each((car, is, k) => Object.assign(car, { position: [0, 2 * k, 0], rotation: '0 40 180' }));
    overturn();
    stage.step(200);
    each((car, is) => is(tiltOf(car)).to.be.above(90));
    each((car) => car.recover());
    stage.step(90);
    each((car, is) => is([tiltOf(car) < 1, car.grounded, Math.round(headingOf(car))]).to.eql([true, true, 40]));
    set({ steering: 0 });
    each((car) => car.append(document.createElement('player-control')));
    overturn();
    stage.step(260);
    each((car, is) => is([tiltOf(car) < 1, car.grounded]).to.eql([true, true]));
  });
}
