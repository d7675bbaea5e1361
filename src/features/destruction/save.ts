import { count, element, list, record, setOf } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { BlastSystem } from './blast-system.js';
import { DestroyableProp } from './destroyable-prop.js';
import { PropSystem } from './prop-system.js';
import { RadialBlast } from './radial-blast.js';

const prop = element(DestroyableProp);

export const props = section(
  'props',
  PropSystem,
  record({ broken: setOf(prop), fuses: list(record({ element: prop, neighbour: prop, tick: count })) }),
);

export const blasts = section('blasts', BlastSystem, list(record({ element: element(RadialBlast), tick: count })));
