import type * as RapierModule from '@dimforge/rapier3d-compat';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { importPlainEngine } from './plain-engine.js';

/** What the kit uses of Rapier. The module build reads this list, and leaves out the other exports. */
export type Rapier = Pick<
  typeof RapierModule,
  | 'init'
  | 'ActiveCollisionTypes'
  | 'ActiveEvents'
  | 'ActiveHooks'
  | 'Ball'
  | 'CCDSolver'
  | 'CoefficientCombineRule'
  | 'ColliderDesc'
  | 'ConvexPolyhedron'
  | 'EventQueue'
  | 'JointData'
  | 'QueryFilterFlags'
  | 'Ray'
  | 'RigidBodyDesc'
  | 'RigidBodyType'
  | 'Segment'
  | 'SolverFlags'
  | 'TriMeshFlags'
  | 'World'
>;
export type EngineName = 'simd' | 'plain';

/** A wasm module whose one function has a local of type v128, which only a SIMD engine accepts. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** Loaded before `loadEngine` resolves. */
export const internals = new LazyPart('the code for physics', () => import('./internals.js'));

const loading = new Map<EngineName, Promise<Rapier>>();
const loaded = new Map<EngineName, Rapier>();

async function startRapier(name: EngineName): Promise<Rapier> {
  // The two builds have one API, and types that differ only in their private members.
  const rapier =
    name === 'plain'
      ? await importPlainEngine()
      : ((await import('@dimforge/rapier3d-simd-compat')) as unknown as Rapier);
  await rapier.init();
  return rapier;
}

async function start(name: EngineName): Promise<Rapier> {
  const [rapier] = await Promise.all([startRapier(name), internals.load()]);
  loaded.set(name, rapier);
  return rapier;
}

function buildFor(wanted: EngineName): EngineName {
  const simd = typeof WebAssembly !== 'undefined' && WebAssembly.validate(new Uint8Array(SIMD_PROBE));
  return simd ? wanted : 'plain';
}

/** The name of the running build or, if there is none yet, of the one that would be loaded. */
export function engineName(running: Rapier | null | undefined, wanted: EngineName): EngineName {
  return [...loaded].find(([, rapier]) => rapier === running)?.[0] ?? buildFor(wanted);
}

/** Returns the build if another stage has already loaded it. */
export function loadedEngine(wanted: EngineName): Rapier | null {
  return loaded.get(buildFor(wanted)) ?? null;
}

/** Loads a build of Rapier, once for the page. After a failure, the next stage tries again. */
export async function loadEngine(wanted: EngineName): Promise<Rapier> {
  if (typeof WebAssembly === 'undefined') throw new Error('this browser has no WebAssembly');
  const name = buildFor(wanted);
  const engine = loading.get(name) ?? start(name);
  loading.set(name, engine);
  engine.catch(() => loading.delete(name));
  return engine;
}
