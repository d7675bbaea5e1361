import { causeOf } from '../../core/diagnostics/problems.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { InputSystem } from '../../input/input-system.js';
import type { Recorder } from './recorder.js';

/** The first check at which two runs differ. */
export interface Desync {
  /** The stage's tick at that check. */
  readonly tick: number;
  /** What else is known to differ between the runs, and is the likely cause. */
  readonly cause: 'build' | 'engine' | 'page' | null;
  readonly message: string;
}

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'replay-end': null;
    desync: Desync;
  }
}

/** What `stage.record()` returns. */
export interface Recording {
  /** Resolves to the file so far, and keeps recording. */
  file(): Promise<Uint8Array<ArrayBuffer>>;
  /** Ends the recording, and resolves to the file. The game continues. A later call resolves to the same file. */
  stop(): Promise<Uint8Array<ArrayBuffer>>;
}

/** What `stage.replay()` resolves to. Positions count steps from the start of the recording, across its restarts. */
export interface Playback {
  /** The number of steps in the recording. */
  readonly length: number;
  /** The number of steps played so far. */
  readonly position: number;
  /** Whether a `seek` is in progress. */
  readonly seeking: boolean;
  /** Null while every check has matched. */
  readonly desync: Desync | null;
  /** Describes the first command so far that no player could have given on this page, or is null. */
  readonly forgery: string | null;
  /** Pauses the stage. */
  pause(): void;
  /** Resumes the stage; at the end, plays again from the start. */
  play(): void;
  /** Goes to a position without sounds or effects. Resolves on reaching it, or the position of a later call. */
  seek(position: number): Promise<void>;
  /** Ends the replay, and hands the game to the players in its current state. */
  stop(): void;
}

const recordingCode = new LazyPart('the code for recordings', () => import('./drivers.js'));

export function playbackOf(runtime: Runtime): Playback | null {
  const feed = runtime.existing(InputSystem)?.feed;
  return recordingCode.value && feed instanceof recordingCode.value.RecordingPlayer ? feed.playback : null;
}

/** Why a recording or a replay cannot take over the stage's input, or null if it can. */
function obstacleOf(runtime: Runtime): string | null {
  if (!runtime.stage.isConnected) return 'the stage is not on a page';
  const feed = runtime.existing(InputSystem)?.feed;
  return feed && !(recordingCode.value && feed instanceof recordingCode.value.RecordingDriver)
    ? 'a <net-session> is supplying the input'
    : null;
}

export function record(runtime: Runtime): Recording {
  const { stage, signal, problems } = runtime;
  const obstacle = obstacleOf(runtime);
  if (obstacle) {
    problems.report(stage, { text: `record(): ${obstacle}; nothing is recorded.` });
    const refuse = (): Promise<never> => Promise.reject(new Error(`Nothing was recorded: ${obstacle}.`));
    return { file: refuse, stop: refuse };
  }
  recordingCode.value?.RecordingDriver.clear(runtime);
  if (runtime.started && !runtime.starting) runtime.stage.restart();
  let recorder: Recorder | undefined;
  const begin = (): void => {
    if (recordingCode.value && !signal.aborted) recorder ??= new recordingCode.value.Recorder(runtime);
  };
  recordingCode.need(runtime, begin);
  begin();
  const fileOf = async (ending: boolean): Promise<Uint8Array<ArrayBuffer>> => {
    if (!recorder) await recordingCode.load().then(begin);
    if (!recorder) throw new Error('Nothing was recorded: the stage left the page.');
    if (ending) recorder.end();
    return recorder.file();
  };
  return { file: () => fileOf(false), stop: () => fileOf(true) };
}

export async function replay(runtime: Runtime, file: unknown): Promise<Playback> {
  try {
    const { RecordingPlayer, openRecording } = await recordingCode.load();
    const recording = await openRecording(file);
    if (runtime.stage.isConnected) await runtime.ready;
    const obstacle = obstacleOf(runtime);
    if (obstacle) throw new Error(obstacle);
    return new RecordingPlayer(runtime, recording).playback;
  } catch (error) {
    throw new Error(`The recording cannot be played: ${causeOf(error)}.`, { cause: error });
  }
}
