import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { preloadSolidBody } from '../bodies/preload.js';
import { vehicles } from './lazy.js';
import { vehicleStates } from './save.js';
import { SteerFollow } from './steer-follow.js';
import { VehicleBody } from './vehicle-body.js';
import { VehicleWheel } from './vehicle-wheel.js';

const elements = {
  'vehicle-body': VehicleBody,
  'vehicle-wheel': VehicleWheel,
  'steer-follow': SteerFollow,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Vehicles, and the steering rule that follows a path. */
export const vehiclesPlugin = definePlugin({
  id: 'vehicles',
  dependencies: ['actors', 'animation', 'bodies', 'paths'],
  elements,
  save: [vehicleStates],
  preload: {
    'vehicle-body'(tag, preloader) {
      const provide = (): void => vehicles.value?.provideActions(preloader.runtime);
      if (vehicles.need(preloader.runtime, provide)) provide();
      preloadSolidBody(tag, preloader);
    },
    'steer-follow': (_tag, { runtime }) => void vehicles.need(runtime),
  },
});
