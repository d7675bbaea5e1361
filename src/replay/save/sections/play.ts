import { ActorBrain } from '../../../actors/actor-brain.js';
import { Brains } from '../../../actors/brains.js';
import { SteerRule } from '../../../actors/steer-rule.js';
import { Blasts } from '../../../destruction/blasts.js';
import { DestroyableProp } from '../../../destruction/destroyable-prop.js';
import { Props } from '../../../destruction/props.js';
import { RadialBlast } from '../../../destruction/radial-blast.js';
import { Effect } from '../../../effects/effect.js';
import { Effects } from '../../../effects/effects.js';
import { NO_INPUT } from '../../../input/frame.js';
import { Input } from '../../../input/input.js';
import { Director } from '../../../render/director.js';
import { StageCamera } from '../../../render/stage-camera.js';
import { dataRecord } from '../data.js';
import { count, element, flag, list, maybe, named, number, perElement, record, setOf } from '../schema.js';
import { section } from '../section.js';

const action = record({ x: number, y: number, down: flag, pressed: flag });

/** The actions held in the last step, which tell a press from a hold in the next. */
export const input = section('input', Input, list(record({ player: count, yaw: number, actions: named(action) })), {
  store: ({ players }) => [...players].map(([player, held]) => ({ player, ...held })),
  restore: (stored) => ({ ...NO_INPUT, players: new Map(stored.map(({ player, ...held }) => [player, held])) }),
});

const rule = element(SteerRule);

export const brains = section(
  'brains',
  Brains,
  record({ chosen: perElement(element(ActorBrain), 'rule', rule), memories: perElement(rule, 'memory', dataRecord) }),
);

const prop = element(DestroyableProp);

export const props = section(
  'props',
  Props,
  record({ broken: setOf(prop), fuses: list(record({ element: prop, neighbour: prop, tick: count })) }),
);

export const blasts = section('blasts', Blasts, list(record({ element: element(RadialBlast), tick: count })));

const camera = element(StageCamera);

export const cameras = section(
  'cameras',
  Director,
  record({ called: list(camera), blends: list(record({ to: camera, from: maybe(camera), start: count, end: count })) }),
);

export const effects = section('effects', Effects, perElement(element(Effect), 'playing', flag));
