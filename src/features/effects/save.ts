import { element, flag, perElement } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { EffectSystem } from './effect-system.js';
import { Effect } from './effect.js';

export const effects = section('effects', EffectSystem, perElement(element(Effect), 'playing', flag));
