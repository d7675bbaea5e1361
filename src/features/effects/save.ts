import { Effect } from '../../effects/effect.js';
import { Effects } from '../../effects/effects.js';
import { element, flag, perElement } from '../../replay/save/schema.js';
import { section } from '../../replay/save/section.js';

export const effects = section('effects', Effects, perElement(element(Effect), 'playing', flag));
