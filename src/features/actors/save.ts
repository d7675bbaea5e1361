import { dataRecord } from '../../state/saves/schema/data.js';
import { element, perElement, record } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { ActorBrain } from './actor-brain.js';
import { BrainSystem } from './brain-system.js';
import { SteerRule } from './steer-rule.js';

const rule = element(SteerRule);

export const brains = section(
  'brains',
  BrainSystem,
  record({ chosen: perElement(element(ActorBrain), 'rule', rule), memories: perElement(rule, 'memory', dataRecord) }),
);
