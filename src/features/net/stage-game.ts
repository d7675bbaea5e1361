import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { loadPageState } from '../../core/snapshots/page-state.js';
import { hashOf, stateOf, takeSnapshot, type Snapshot } from '../../core/snapshots/snapshot.js';
import { NO_POINTER } from '../../input/devices/pointer-input.js';
import { NO_INPUT, type InputFrame } from '../../input/input-frame.js';
import { InputSystem } from '../../input/input-system.js';
import { reclaimBodies } from '../../physics/bodies/body-link.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { Confirmations } from './confirmations.js';
import { EffectLog } from './effect-log.js';
import type { NetSession } from './net-session.js';
import { isAllowedForPlayer } from '../../input/actions/permissions.js';
import {
  asOnePlayer,
  encodeInput,
  predictInput,
  isInput,
  mergeInputs,
  sessionCommandIn,
  type SessionCommand,
} from './player-input.js';
import type { Checksum, Game, Inputs, Pass } from './rollback/game.js';
import { MAX_INPUT_BYTES } from './rollback/rows.js';
import { SceneLog } from './scene-log.js';

interface State {
  readonly snapshot: Snapshot;
  readonly frame: number;
  readonly paused: boolean;
  readonly present: readonly number[];
  readonly rematching: readonly number[];
}

function withPlayer(players: readonly number[], player: number, included: boolean): number[] {
  const others = players.filter((other) => other !== player);
  return included ? [...others, player].sort() : others;
}

/** Restarts the stage on this machine only. */
export function startOver(runtime: Runtime): void {
  runtime.stage.paused = false;
  runtime.load();
}

/**
 * Adapts a stage to the rollback `Game` interface. Frames continue without steps while it is paused, so that a pause
 * and a restart happen at the same frame for everyone.
 */
export class StageGame implements Game<State> {
  readonly idle: Uint8Array;
  /** The players who are in the game. */
  present: readonly number[];
  /** Those of them who have asked for a rematch. */
  rematching: readonly number[] = [];
  /** Whether this machine has a seat. Without one it gives no input, and stores nothing of the game. */
  seated = false;
  readonly confirmations = new Confirmations();
  readonly #element: NetSession;
  readonly #runtime: Runtime;
  readonly #input: InputSystem;
  readonly #effectLog = new EffectLog();
  readonly #sceneLog: SceneLog;
  readonly #predictions = new WeakMap<Uint8Array, Uint8Array>();
  #frame = 0;
  #inputs: Inputs = [];
  #paused = false;
  /** Set while a frame is running. Whatever happens then happens for every peer. */
  #pass: Pass | null = null;
  #pendingCommand: SessionCommand = null;
  #last = { devices: NO_INPUT, player: NO_INPUT };

  constructor(element: NetSession, present: readonly number[]) {
    this.#element = element;
    this.#runtime = element.runtime;
    this.#input = element.runtime.system(InputSystem);
    this.#sceneLog = new SceneLog(this.#runtime.stage);
    this.idle = encodeInput(this.#runtime.stage, NO_INPUT);
    this.present = present;
    this.forgetInput();
  }

  get running(): boolean {
    return this.#pass !== null;
  }

  /** Discards the taps, clicks and commands that were made without a seat. */
  forgetInput(): void {
    this.#input.sample(NO_INPUT);
    this.#pendingCommand = null;
  }

  /** Marks the frames before `frame` as final. */
  confirm(frame: number): void {
    this.confirmations.confirm(frame);
    this.#sceneLog.compact(frame);
  }

  /** The game continues from its current state, so predicted frames become final. */
  close(): void {
    this.confirmations.confirm(Infinity);
    this.#sceneLog.close();
  }

  /** Asks for a rematch. Inside a frame every machine asks, so it begins at once. */
  rematch(): void {
    if (this.running) this.#restart();
    else this.#pendingCommand = 'rematch';
  }

  /** Intercepts a stage command given outside a frame, to send it as input. Returns whether it was intercepted. */
  share(command: NonNullable<SessionCommand>): boolean {
    if (this.running) return false;
    if (this.#isAllowed(command)) this.#pendingCommand = command;
    else {
      const advice = `call it from a step, or give the page a <button commandfor command="--${command}">`;
      this.#element.elementRecord.report({
        text: `${command}() on one machine alone would split the game; ${advice}.`,
      });
    }
    return true;
  }

  /** A pause between frames is local only, so it is undone and sent as input instead. */
  sharePause(): void {
    const { stage } = this.#runtime;
    if (stage.paused === this.#paused) return;
    this.share(stage.paused ? 'pause' : 'resume');
    stage.paused = this.#paused;
  }

  alreadyShown(what: Element | string): boolean {
    if (this.#pass === 'missed') return true;
    return this.running && this.#effectLog.alreadyShown(what, this.#frame);
  }

  confirmed(): Promise<boolean> | null {
    if (!this.running) return null;
    return this.seated && this.#pass !== 'missed' ? this.confirmations.of(this.#frame) : Promise.resolve(false);
  }

  /** The players' merged input for the step that has just begun. */
  inputFrame(): InputFrame {
    return mergeInputs(this.#runtime.stage, this.#inputs);
  }

  sample(seat: number): Uint8Array {
    const { stage } = this.#runtime;
    const input = this.#input;
    input.localPlayer = seat + 1;
    const devices = input.sample(this.#last.devices);
    const player = asOnePlayer(devices, this.#last.player, () => input.roundedYaw(seat + 1));
    const frame = input.pointerUsed ? player : { ...player, pointer: NO_POINTER };
    const command = this.#pendingCommand;
    this.#last = { devices, player };
    this.#pendingCommand = null;
    const bytes = encodeInput(stage, frame, command);
    if (bytes.length <= MAX_INPUT_BYTES) return bytes;
    const text = `one step's input is over ${MAX_INPUT_BYTES} bytes; leaving out its pointer events and commands.`;
    this.#element.elementRecord.report({ text });
    const actions = encodeInput(stage, { ...NO_INPUT, players: frame.players, sights: frame.sights }, command);
    return actions.length <= MAX_INPUT_BYTES ? actions : this.idle;
  }

  accepts(input: Uint8Array): boolean {
    return isInput(this.#runtime.stage, input);
  }

  predict(last: Uint8Array): Uint8Array {
    const prediction = this.#predictions.get(last) ?? predictInput(this.#runtime.stage, last);
    this.#predictions.set(last, prediction);
    return prediction;
  }

  step(inputs: Inputs, pass: Pass): boolean {
    this.#inputs = inputs;
    return this.#sceneLog.record(this.#frame, () => this.#run(pass, () => this.#runFrame(inputs)));
  }

  save(): State {
    const { present, rematching } = this;
    return { snapshot: takeSnapshot(this.#runtime), frame: this.#frame, paused: this.#paused, present, rematching };
  }

  load({ snapshot, frame, paused, present, rematching }: State): void {
    this.#frame = frame;
    this.present = present;
    this.rematching = rematching;
    this.#effectLog.rewind(frame);
    this.confirmations.rewind(frame);
    this.#run('again', () => {
      const [runtime, state] = [this.#runtime, stateOf(snapshot)];
      const returned = this.#sceneLog.rewind(frame);
      runtime.stage.paused = paused;
      runtime.rewind(state);
      const physics = runtime.existing(PhysicsSystem);
      if (returned && physics) reclaimBodies(physics);
      if (state) loadPageState(runtime, state.page);
    });
  }

  checksum(): Checksum {
    return { tick: this.#runtime.tick, hash: hashOf(this.#runtime) };
  }

  #run<T>(pass: Pass, work: () => T): T {
    const runtime = this.#runtime;
    this.#pass = pass;
    runtime.resimulating = pass !== 'first';
    try {
      return work();
    } finally {
      this.#pass = null;
      runtime.resimulating = false;
      this.#paused = runtime.stage.paused;
    }
  }

  #runFrame(inputs: Inputs): boolean {
    if (!this.#paused && !this.#runtime.stepOnce()) return false;
    inputs.forEach((input, seat) => {
      this.#setPresent(seat + 1, input !== null);
      if (input) this.#applyCommand(sessionCommandIn(input), seat + 1);
    });
    if (this.rematching.length && this.rematching.length === this.present.length) this.#restart();
    // Commit now, so that the autoplay sounds of elements spawned in this frame belong to this frame.
    this.#runtime.commit();
    this.#frame++;
    return true;
  }

  #restart(): void {
    this.rematching = [];
    startOver(this.#runtime);
  }

  #isAllowed(command: string): boolean {
    return isAllowedForPlayer({ target: this.#runtime.stage, command });
  }

  #applyCommand(command: SessionCommand, player: number): void {
    if (command === 'rematch') this.rematching = withPlayer(this.rematching, player, true);
    else if (!command || !this.#isAllowed(command)) return;
    else if (command === 'restart') this.#restart();
    else this.#runtime.stage.paused = command === 'pause';
  }

  #setPresent(player: number, present: boolean): void {
    if (this.present.includes(player) === present) return;
    this.present = withPlayer(this.present, player, present);
    this.rematching = withPlayer(this.rematching, player, false);
    emit(this.#element, present ? 'net-join' : 'net-leave', { player });
  }
}
