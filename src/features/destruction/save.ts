import { Blasts } from '../../destruction/blasts.js';
import { DestroyableProp } from '../../destruction/destroyable-prop.js';
import { Props } from '../../destruction/props.js';
import { RadialBlast } from '../../destruction/radial-blast.js';
import { count, element, list, record, setOf } from '../../replay/save/schema.js';
import { section } from '../../replay/save/section.js';

const prop = element(DestroyableProp);

export const props = section(
  'props',
  Props,
  record({ broken: setOf(prop), fuses: list(record({ element: prop, neighbour: prop, tick: count })) }),
);

export const blasts = section('blasts', Blasts, list(record({ element: element(RadialBlast), tick: count })));
