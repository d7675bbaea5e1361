import type { EventQueue, World } from '@dimforge/rapier3d-compat';

// Fault: a Rust panic, such as from using a removed body, surfaces as a wasm trap and leaves the world's objects
// borrowed. After that the world can neither step nor be freed.

export function isPanic(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError;
}

/** Frees a world that may have panicked. */
export function freeWorld(world: World, events: EventQueue): void {
  try {
    events.free();
    world.free();
  } catch {
    // The objects that are still borrowed leak.
  }
}
