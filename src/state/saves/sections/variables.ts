import { Variables } from '../../../expressions/variables.js';
import { value } from '../schema/data.js';
import { anyElement, named, perElement } from '../schema/schema.js';
import { section } from '../section.js';

export const variables = section('variables', Variables, perElement(anyElement, 'values', named(value)));
