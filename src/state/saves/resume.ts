import { causeOf } from '../../core/diagnostics/problems.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { SystemType } from '../../core/runtime/system.js';
import { loadPageState } from '../../core/snapshots/page-state.js';
import { captureState, type RuntimeState } from '../../core/snapshots/snapshot.js';
import { missingFile } from '../files/missing-files.js';
import type { SaveFile } from './file.js';
import { Interrupted, Loader } from './loader.js';
import type { Outline } from './matching/outline.js';
import { fingerprintPage, fingerprintSave, resemblance } from './matching/same-game.js';
import { missingPlugins } from './plugins.js';
import { data } from './schema/data.js';
import { listed } from './schema/listed.js';
import type { ReadContext } from './schema/schema.js';
import { sections, type Section } from './section.js';
import { Staging } from './staging.js';

/** The system of each section in the save. Lazy systems are downloaded. */
async function systemsOf(file: SaveFile): Promise<Map<Section, SystemType>> {
  const types = new Map<Section, SystemType>();
  for (const section of sections().filter(({ name }) => name in file.systems))
    types.set(section, typeof section.system === 'function' ? section.system : await section.system.load());
  return types;
}

/** A snapshot of the staged elements, with each system's state from the save. */
function stateFrom(
  runtime: Runtime,
  file: SaveFile,
  context: ReadContext,
  types: ReadonlyMap<Section, SystemType>,
): RuntimeState {
  const unsaved = runtime.systems.filter(([{ id }]) => !sections().some(({ system }) => system.id === id));
  const systems = new Map(unsaved.map(([type, system]) => [type, system.save?.()]));
  for (const [{ name, read }, type] of types) systems.set(type, read(file.systems[name], context));
  const { tick, time, random } = file;
  const page = data.read(file.page, context) as RuntimeState['page'];
  return { runtime, tick, time, random, members: runtime.commitQueue.save(), systems, page, unsaved: null };
}

function nameOf({ tag, attributes }: Outline<number>): string {
  const [name, value] = attributes.has('id') ? ['id', attributes.get('id')] : ([...attributes].at(0) ?? []);
  return `<${tag}${name ? ` ${name}="${value?.slice(0, 60)}"` : ''}>`;
}

function reportMismatches(
  { stage }: Runtime,
  file: SaveFile,
  { missing, doubtful }: Staging,
  absentPlugins: readonly string[],
): void {
  const report = (text: string): void => stage.elementRecord.report({ text: `the save ${text}.` });
  const [unsure, gone] = [true, false].map((wanted) =>
    missing.filter((each) => doubtful.has(each) === wanted).map(nameOf),
  );
  if (gone.length) report(`has what the page no longer does: ${listed(gone)}; loading the rest`);
  if (unsure.length) {
    const advice = 'so none takes over the saved state; give an id to what you may edit';
    report(`has ${listed(unsure)}, and no element of the page is clearly the same one, ${advice}`);
  }
  const unknown = Object.keys(file.systems).filter((key) => !sections().some(({ name }) => name === key));
  if (absentPlugins.length)
    report(`was made with plugins that this page lacks: ${listed(absentPlugins)}; loading the rest`);
  else if (unknown.length) report(`has state that only a later release knows: ${listed(unknown)}; loading the rest`);
  if (file.rate !== stage.rate)
    report(`was made with rate="${file.rate}", so waits under way will not last as long as they did`);
}

function refuseOtherGames({ stage }: Runtime, file: SaveFile): void {
  if (stage.saveKey && file.game) {
    if (stage.saveKey !== file.game) throw new Error(`it is from another game, "${file.game}"`);
  } else if (!resemblance(fingerprintSave(file), fingerprintPage(stage, file)))
    throw new Error('it is from another game: the page has few of its elements');
}

/** Applies a save's elements and state to the stage, without notifying the page. Returns the page's own state. */
async function stageSave(
  runtime: Runtime,
  file: SaveFile,
  loader: Loader,
  staging: Staging,
): Promise<RuntimeState['page']> {
  let missing: string | null;
  try {
    loader.begin();
    await staging.run();
    const types = await systemsOf(file);
    await loader.instantiated();
    // Before revision 2, a game could be saved without one of its files.
    missing = missingFile(runtime, (element) => !file.revision && staging.wasEmpty(element));
    if (!missing) {
      staging.reparent();
      const state = stateFrom(runtime, file, staging.readContext, types);
      runtime.rewind(state);
      return state.page;
    }
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    throw new Error(`it does not fit this page: ${causeOf(error)}`, { cause: error });
  }
  throw new Error(missing);
}

/** Loads a save into a started stage. On failure it throws the cause and leaves the game as it was. */
export async function resume(runtime: Runtime, file: SaveFile): Promise<void> {
  const { stage } = runtime;
  const absentPlugins = missingPlugins(stage, file);
  refuseOtherGames(runtime, file);
  const loader = runtime.system(Loader);
  const staging = new Staging(runtime, file, () => loader.instantiated());
  const before = captureState(runtime);
  const page = await stageSave(runtime, file, loader, staging).catch((error: unknown) => {
    if (error instanceof Interrupted) throw error;
    staging.undoReparenting();
    runtime.rewind(before);
    throw error;
  });
  const { paused } = stage;
  stage.paused = false;
  const failure = loadPageState(runtime, page);
  if (failure) {
    stage.paused = paused;
    staging.undoReparenting();
    runtime.load(before);
    throw new Error(failure);
  }
  // Build the bodies now, so that the run does not depend on whether a frame comes before the page's next change.
  runtime.commit();
  reportMismatches(runtime, file, staging, absentPlugins);
}
