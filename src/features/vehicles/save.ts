import { byElement, element, flag, list, number, refine } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { vehicles } from './lazy.js';
import { VehicleBody } from './vehicle-body.js';
import type { VehicleSystem } from './vehicle-system.js';

const unit = refine(number, 'a number from -1 to 1', (value) => Math.abs(value) <= 1);

export const vehicleStates = section<VehicleSystem>(
  'vehicles',
  { id: 'vehicles', load: async () => (await vehicles.load()).VehicleSystem },
  byElement(element(VehicleBody), {
    ...{ throttle: unit, steering: unit, brake: unit, handbrake: flag, driven: flag, grounded: flag, skidding: flag },
    ...{ turn: unit, toe: number, rolled: number, revs: unit, overturned: number, stuck: number, lifts: list(number) },
  }),
);
