/** What a driver sets. */
export interface Controls {
  throttle: number;
  steering: number;
  brake: number;
  handbrake: boolean;
}

export const RELEASED: Readonly<Controls> = { throttle: 0, steering: 0, brake: 0, handbrake: false };

/** All that a vehicle keeps between steps, besides its body's motion. */
export const PARKED = {
  ...RELEASED,
  /** True if a player or a brain set the controls, which are then released when it stops driving. */
  driven: false,
  grounded: false,
  skidding: false,
  /** The steering wheel, from −1 to 1. It follows `steering`. */
  turn: 0,
  /** The tangent of the angle at which the steered wheels are drawn, positive to the left. */
  toe: 0,
  /** Metres that the wheels have rolled. */
  rolled: 0,
  revs: 0,
  /** Seconds for which it has been on its side or its roof. */
  overturned: 0,
  /** Seconds for which a brain has got nowhere with it. Below 0, the seconds that it still has to back up. */
  stuck: 0,
  /** Metres that each hub is above its place at rest. */
  lifts: [] as readonly number[],
};

export type VehicleState = typeof PARKED;
