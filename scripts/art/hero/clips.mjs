// The hero's clips. Feet are placed first and the legs follow, so a planted foot stands exactly still.
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { LEG, SIDES } from './bones.mjs';

const { clamp, degToRad, lerp, smoothstep } = MathUtils;
const [THIGH, SHIN] = [LEG.hip - LEG.knee, LEG.knee - LEG.ankle];
const RIGHT = new Vector3(1, 0, 0);

const turn = (pitch = 0, yaw = 0, roll = 0) =>
  new Quaternion().setFromEuler(new Euler(...[pitch, yaw, roll].map(degToRad), 'YXZ'));
const wave = (phase) => Math.sin(2 * Math.PI * phase);
/** From 0 up to 1 and down again, over a clip. */
const held = (phase, ease) => smoothstep(phase, 0, ease) * (1 - smoothstep(phase, 1 - ease, 1));

/** The ankle of a foot that was put down flat at `z`, and has tipped onto its toe or, for a negative pitch, its heel. */
function planted(z, pitch = 0) {
  const pivot = pitch > 0 ? LEG.toe : LEG.heel;
  const ankle = new Vector3(0, LEG.ankle, -pivot).applyAxisAngle(RIGHT, degToRad(pitch));
  return { y: ankle.y, z: z + pivot + ankle.z, pitch };
}

function legTo(foot, x, hips, hipsTurn) {
  const undo = hipsTurn.clone().invert();
  const ankle = new Vector3(x * LEG.apart, foot.y, foot.z).sub(hips).applyQuaternion(undo);
  ankle.x -= x * LEG.apart;
  const reach = Math.min(ankle.length(), THIGH + SHIN - 1e-3);
  const corner = (a, b, opposite) => Math.acos(clamp((a * a + b * b - opposite * opposite) / (2 * a * b), -1, 1));
  const about = (radians) => new Quaternion().setFromAxisAngle(RIGHT, radians);
  const thigh = new Quaternion()
    .setFromUnitVectors(new Vector3(0, -1, 0), ankle.normalize())
    .multiply(about(-corner(THIGH, reach, SHIN)));
  const shin = about(Math.PI - corner(THIGH, SHIN, reach));
  return {
    Thigh: thigh,
    Shin: shin,
    Foot: hipsTurn.clone().multiply(thigh).multiply(shin).invert().multiply(turn(foot.pitch)),
  };
}

/** The hips' position and each bone's rotation. `foot` and `arm` are given 1 for the left and −1 for the right. */
function posed({ hips, twist = 0, lean = 0, nod = 0, look = 0, whip = 0, foot, arm }) {
  const at = new Vector3(...hips);
  const turns = {
    Hips: turn(lean / 2, twist),
    Chest: turn(lean / 2, -2 * twist),
    Head: turn(nod - 0.7 * lean, twist + look),
    Antenna: turn(whip),
  };
  for (const [side, x] of Object.entries(SIDES)) {
    const { swing = 0, out = 9, bend = 14, roll = 0 } = arm(x);
    const bones = {
      ...legTo(foot(x), x, at, turns.Hips),
      UpperArm: turn(-swing, 0, x * out),
      Forearm: turn(-bend, 0, x * roll),
    };
    for (const [name, rotation] of Object.entries(bones)) turns[`${name}.${side}`] = rotation;
  }
  return { hips: at, turns };
}

/** A walk or a run of `stride` metres a loop, in which each foot is down for `duty` of it. */
function gait({ stride, duty, ahead, lift, strike, push, height, bob, lean, swing, bend }) {
  const stance = (share) =>
    planted(ahead, strike * (1 - smoothstep(share, 0, 0.2)) + push * smoothstep(share, 0.5, 1.15));
  const footAt = (phase) => {
    if (phase < duty) return stance(phase / duty);
    const share = (phase - duty) / (1 - duty);
    const [from, to] = [stance(1), stance(0)];
    const eased = smoothstep(share, 0, 1);
    // In a run the foot keeps partly up with the body as it leaves and lands, or the leg would not reach.
    const along = lerp(eased, share, duty < 0.5 ? 0.55 : 0.1);
    const y = lerp(from.y, to.y, eased) + lift * Math.sin(Math.PI * share ** 0.8);
    return {
      y,
      z: lerp(from.z, to.z + stride, along),
      pitch: lerp(from.pitch, to.pitch, eased) + 90 * lift * wave(share / 2) * (1 - share),
    };
  };
  return (phase) => {
    const bounce = Math.cos(4 * Math.PI * (phase - duty / 2));
    const forward = (x) => x * Math.cos(2 * Math.PI * (phase + 0.04));
    return posed({
      hips: [0.015 * wave(phase), height + bob * bounce, stride * phase],
      twist: -6 * forward(1),
      lean,
      whip: -lean + 9 * wave(2 * phase),
      foot(x) {
        const own = phase + (x > 0 ? 0 : 0.5);
        const foot = footAt(own % 1);
        return { ...foot, z: foot.z + stride * (Math.floor(own) - (own - phase)) };
      },
      arm: (x) => ({ swing: -swing * forward(x), out: 11, bend: bend - 0.35 * swing * forward(x) }),
    });
  };
}

const standing = (phase, more) =>
  posed({
    hips: [0, 0.842 + 0.005 * wave(phase), 0],
    lean: 2,
    foot: (x) => planted(x * 0.07 - 0.04),
    arm: () => ({}),
    ...more,
  });

const aloft = (y, z, pitch) => ({ y, z, pitch });

/** Each has its length in seconds, its keys a second, and its pose at a phase from 0 to 1. */
export const CLIPS = {
  Idle: [
    4,
    10,
    (phase) =>
      standing(2 * phase, {
        look: 16 * wave(phase) ** 3,
        whip: 3 * wave(2 * phase),
        arm: () => ({ out: 10 + 1.5 * wave(2 * phase) }),
      }),
  ],
  Walk: [
    0.9,
    60,
    gait({
      stride: 1.35,
      duty: 0.56,
      ahead: 0.31,
      lift: 0.06,
      strike: -18,
      push: 42,
      height: 0.815,
      bob: 0.022,
      lean: 4,
      swing: 26,
      bend: 22,
    }),
  ],
  Run: [
    0.6,
    90,
    gait({
      stride: 2.7,
      duty: 0.27,
      ahead: 0.27,
      lift: 0.27,
      strike: -8,
      push: 52,
      height: 0.805,
      bob: -0.035,
      lean: 15,
      swing: 48,
      bend: 78,
    }),
  ],
  Jump: [
    0.4,
    30,
    (phase) => {
      const tuck = smoothstep(phase, 0, 1);
      return posed({
        hips: [0, LEG.hip, 0],
        lean: 8 * tuck,
        whip: -22 * (1 - tuck),
        foot: (x) =>
          x > 0 ? aloft(lerp(0.2, 0.45, tuck), 0.22 * tuck, 20) : aloft(lerp(0.14, 0.3, tuck), -0.1 - 0.22 * tuck, 55),
        arm: (x) => ({ swing: (x > 0 ? -35 : 75) * tuck, out: 12 + 18 * tuck, bend: 50 }),
      });
    },
  ],
  Fall: [
    0.6,
    30,
    (phase) =>
      posed({
        hips: [0, LEG.hip, 0],
        lean: 5,
        nod: 10,
        whip: 14,
        foot: (x) => aloft(0.19 + 0.04 * x * wave(phase), x * 0.11, 18),
        arm: (x) => ({ swing: 10 * x * wave(phase), out: 62 + 6 * wave(phase), bend: 30 }),
      }),
  ],
  Wave: [
    1.8,
    30,
    (phase) => {
      const up = held(phase, 0.2);
      return standing(phase, {
        nod: -5 * up,
        arm: (x) =>
          x > 0 ? {} : { out: 9 + 96 * up, swing: 12 * up, bend: 14, roll: up * (45 + 28 * wave(3 * phase)) },
      });
    },
  ],
  Use: [
    0.7,
    30,
    (phase) => {
      const out = held(phase, 0.4);
      return standing(phase, {
        lean: 2 + 10 * out,
        twist: -6 * out,
        nod: 8 * out,
        arm: (x) => (x > 0 ? {} : { swing: 72 * out, bend: 14 + 40 * wave(out / 2) }),
      });
    },
  ],
};
