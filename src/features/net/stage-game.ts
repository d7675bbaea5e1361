import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { hashOf, stateOf, takeSnapshot, type Snapshot } from '../../core/snapshots/snapshot.js';
import { NO_POINTER } from '../../input/devices/pointer-input.js';
import { NO_INPUT, type InputFrame } from '../../input/input-frame.js';
import { InputSystem } from '../../input/input-system.js';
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
import type { Checksum, Game, Inputs } from './rollback/game.js';
import { MAX_INPUT_BYTES } from './rollback/packets.js';

interface State {
  readonly snapshot: Snapshot;
  readonly frame: number;
  readonly paused: boolean;
  readonly present: readonly number[];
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
  /** The players who have not left. */
  present: readonly number[];
  readonly confirmations = new Confirmations();
  readonly #element: NetSession;
  readonly #runtime: Runtime;
  readonly #input: InputSystem;
  readonly #player: number;
  readonly #effectLog = new EffectLog();
  readonly #predictions = new WeakMap<Uint8Array, Uint8Array>();
  #frame = 0;
  #inputs: Inputs = [];
  #paused = false;
  /** True while a frame is running. Whatever happens then happens for every peer. */
  #running = false;
  #pendingCommand: SessionCommand = null;
  #last = { devices: NO_INPUT, player: NO_INPUT };

  constructor(element: NetSession, player: number) {
    this.#element = element;
    this.#runtime = element.runtime;
    this.#input = element.runtime.system(InputSystem);
    this.#player = player;
    this.idle = encodeInput(this.#runtime.stage, NO_INPUT);
    this.present = Array.from({ length: element.players }, (_, seat) => seat + 1);
    // Discard taps and clicks made while waiting in the lobby.
    this.#input.sample(NO_INPUT);
  }

  /** Intercepts a stage command given outside a frame, to send it as input. Returns whether it was intercepted. */
  share(command: NonNullable<SessionCommand>): boolean {
    if (this.#running) return false;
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
    return this.#running && this.#effectLog.alreadyShown(what, this.#frame);
  }

  confirmed(): Promise<boolean> | null {
    return this.#running ? this.confirmations.of(this.#frame) : null;
  }

  /** The players' merged input for the step that has just begun. */
  inputFrame(): InputFrame {
    return mergeInputs(this.#runtime.stage, this.#inputs);
  }

  sample(): Uint8Array {
    const { stage } = this.#runtime;
    const input = this.#input;
    input.localPlayer = this.#player;
    const devices = input.sample(this.#last.devices);
    const player = asOnePlayer(devices, this.#last.player, () => input.roundedYaw(this.#player));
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

  step(inputs: Inputs, resimulating: boolean): boolean {
    this.#inputs = inputs;
    return this.#run(resimulating, () => {
      if (!this.#paused && !this.#runtime.stepOnce()) return false;
      inputs.forEach((input, seat) =>
        input ? this.#applyCommand(sessionCommandIn(input)) : this.#removePlayer(seat + 1),
      );
      // Commit now, so that the autoplay sounds of elements spawned in this frame belong to this frame.
      this.#runtime.commit();
      this.#frame++;
      return true;
    });
  }

  save(): State {
    return { snapshot: takeSnapshot(this.#runtime), frame: this.#frame, paused: this.#paused, present: this.present };
  }

  load({ snapshot, frame, paused, present }: State): void {
    this.#frame = frame;
    this.present = present;
    this.#effectLog.rewind(frame);
    this.confirmations.rewind(frame);
    this.#run(true, () => {
      this.#runtime.stage.paused = paused;
      this.#runtime.load(stateOf(snapshot));
    });
  }

  checksum(): Checksum {
    return { tick: this.#runtime.tick, hash: hashOf(this.#runtime) };
  }

  #run<T>(resimulating: boolean, work: () => T): T {
    const runtime = this.#runtime;
    this.#running = true;
    runtime.resimulating = resimulating;
    try {
      return work();
    } finally {
      this.#running = runtime.resimulating = false;
      this.#paused = runtime.stage.paused;
    }
  }

  #isAllowed(command: string): boolean {
    return isAllowedForPlayer({ target: this.#runtime.stage, command });
  }

  #applyCommand(command: SessionCommand): void {
    if (!command || !this.#isAllowed(command)) return;
    if (command === 'restart') startOver(this.#runtime);
    else this.#runtime.stage.paused = command === 'pause';
  }

  #removePlayer(player: number): void {
    if (!this.present.includes(player)) return;
    this.present = this.present.filter((other) => other !== player);
    emit(this.#element, 'net-leave', { player });
  }
}
