import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { ActionMap } from '../../input/actions/action-map.js';
import { WheelMeshes } from './drawing/wheel-meshes.js';
import type { VehicleState } from './state.js';
import type { VehicleBody } from './vehicle-body.js';
import { Vehicle } from './vehicle.js';

type State = ReadonlyMap<VehicleBody, VehicleState>;

/** Binds a gamepad's triggers, in a stage that has vehicles. */
export function provideActions(runtime: Runtime): void {
  ActionMap.of(runtime).provide('throttle', { buttons: ['rt'] });
  ActionMap.of(runtime).provide('brake', { buttons: ['lt'] });
}

/** Keeps the vehicles' state and draws their wheels. The physics system steps each one, as it does any driven body. */
export class VehicleSystem implements System {
  static readonly id = 'vehicles';
  readonly #all = new Map<Vehicle, WheelMeshes>();

  constructor(runtime: Runtime) {
    provideActions(runtime);
  }

  /** In no fixed order. */
  get all(): Iterable<Vehicle> {
    return this.#all.keys();
  }

  add(element: VehicleBody): void {
    if (element.vehicle) return;
    element.vehicle = new Vehicle(element, this);
    this.#all.set(element.vehicle, new WheelMeshes(element.vehicle));
    element.elementRecord.edit('vehicle');
  }

  delete(element: VehicleBody): void {
    const { vehicle } = element;
    if (!vehicle) return;
    vehicle.load();
    this.#all.get(vehicle)?.dispose();
    this.#all.delete(vehicle);
    element.vehicle = null;
  }

  report(): void {
    for (const vehicle of this.all) if (vehicle.struck.length) vehicle.report();
  }

  sync(alpha: number): void {
    for (const meshes of this.#all.values()) meshes.sync(alpha);
  }

  save(): State {
    return new Map([...this.all].map(({ element }) => [element, { ...element.state }]));
  }

  load(state: State | undefined): void {
    for (const vehicle of this.all) vehicle.load(state?.get(vehicle.element));
  }
}
