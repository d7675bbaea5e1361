import { FLEET } from './fleet.js';
import { itHandlesWell } from './handling.js';

describe('a vehicle with no tuning, from a toy to a lorry', () => itHandlesWell(FLEET));
