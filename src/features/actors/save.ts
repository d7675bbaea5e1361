import { ActorBrain } from '../../actors/actor-brain.js';
import { Brains } from '../../actors/brains.js';
import { SteerRule } from '../../actors/steer-rule.js';
import { dataRecord } from '../../replay/save/data.js';
import { element, perElement, record } from '../../replay/save/schema.js';
import { section } from '../../replay/save/section.js';

const rule = element(SteerRule);

export const brains = section(
  'brains',
  Brains,
  record({ chosen: perElement(element(ActorBrain), 'rule', rule), memories: perElement(rule, 'memory', dataRecord) }),
);
