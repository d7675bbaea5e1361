import { causeOf } from '../../core/problems.js';
import type { Runtime } from '../../core/runtime.js';
import { stateNow, type State } from '../../core/snapshot.js';
import { data } from './data.js';
import type { SaveFile } from './file.js';
import { listed } from './listed.js';
import { Interrupted, Loader } from './loader.js';
import { idOf, type Outline } from './matching.js';
import type { Finding } from './schema.js';
import { SECTIONS } from './sections.js';
import { Staging } from './staging.js';

/** A snapshot of the staged elements, with each system's state from the save. */
function stateFrom(runtime: Runtime, file: SaveFile, finding: Finding): State {
  const systems = new Map(runtime.systems.map(([type, system]) => [type, system.save?.()]));
  for (const { name, system, read } of SECTIONS) {
    if (name in file.systems) systems.set(system, read(file.systems[name], finding));
    else systems.delete(system);
  }
  const { tick, time, random } = file;
  const page = data.read(file.page, finding) as State['page'];
  return { runtime, tick, time, random, members: runtime.members.save(), systems, page };
}

function nameOf(outline: Outline<number>): string {
  const [name, value] = idOf(outline) ? ['id', idOf(outline)] : ([...outline.attributes].at(0) ?? []);
  return `<${outline.tag}${name ? ` ${name}="${value?.slice(0, 60)}"` : ''}>`;
}

function reportMismatches({ stage }: Runtime, file: SaveFile, { missing }: Staging): void {
  const report = (text: string): void => stage.member.report({ text: `the save ${text}.` });
  if (missing.length) report(`has what the page no longer does: ${listed(missing.map(nameOf))}; loading the rest`);
  const unknown = Object.keys(file.systems).filter((key) => !SECTIONS.some(({ name }) => name === key));
  if (unknown.length) report(`has state that only a later release knows: ${listed(unknown)}; loading the rest`);
  if (file.rate !== stage.rate)
    report(`was made with rate="${file.rate}", so waits under way will not last as long as they did`);
}

/** Puts a started stage into a save's state. If that cannot be done, it throws the cause and the game is as it was. */
export async function resume(runtime: Runtime, file: SaveFile): Promise<void> {
  const game = runtime.stage.saveKey;
  const loader = runtime.system(Loader);
  const staging = new Staging(runtime, file, () => loader.stamped());
  if (game && file.game && game !== file.game) throw new Error(`it is from another game, "${file.game}"`);
  if (!(game && file.game) && staging.foreign)
    throw new Error('it is from another game: the page has few of its elements');
  const before = stateNow(runtime);
  try {
    loader.begin();
    await staging.run();
    loader.check();
    const state = stateFrom(runtime, file, staging.finding);
    runtime.stage.paused = false;
    runtime.load(state);
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    runtime.load(before);
    throw new Error(`it does not fit this page: ${causeOf(error)}`, { cause: error });
  }
  // The bodies are built now, so that the run does not depend on whether a frame comes before the page's next change.
  runtime.commit();
  reportMismatches(runtime, file, staging);
}
