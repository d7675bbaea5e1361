import { Effect } from './effect.js';
import { Effects } from './effect-system.js';
import { element, flag, perElement } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';

export const effects = section('effects', Effects, perElement(element(Effect), 'playing', flag));
