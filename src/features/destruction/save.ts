import { Blasts } from './blast-system.js';
import { DestroyableProp } from './destroyable-prop.js';
import { Props } from './prop-system.js';
import { RadialBlast } from './radial-blast.js';
import { count, element, list, record, setOf } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';

const prop = element(DestroyableProp);

export const props = section(
  'props',
  Props,
  record({ broken: setOf(prop), fuses: list(record({ element: prop, neighbour: prop, tick: count })) }),
);

export const blasts = section('blasts', Blasts, list(record({ element: element(RadialBlast), tick: count })));
