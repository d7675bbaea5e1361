import { isUsable } from '../../core/attributes/numbers.js';
import { FIRST_PLAYER } from '../../input/actions/action-map.js';
import type { PointerState } from '../../input/devices/pointer-input.js';
import { FrameBuilder, NO_INPUT, type InputFrame, type PlayerInput } from '../../input/input-frame.js';
import type { Sight } from '../../input/sight.js';
import { decodeFrame, encodeFrame } from '../../state/recordings/frame-codec.js';
import { isAllowedForPlayer } from '../../input/actions/permissions.js';

// The encoding of one player's input for one frame: a byte for a session command, then an input frame with the sender
// as player 1. The real player number depends only on who sent it.

/** The commands of the stage and the session. Their order is part of the protocol. */
const SESSION_COMMANDS = [null, 'pause', 'resume', 'restart', 'rematch'] as const;

export type SessionCommand = (typeof SESSION_COMMANDS)[number];

export function encodeInput(stage: Element, frame: InputFrame, command: SessionCommand = null): Uint8Array {
  return Uint8Array.of(SESSION_COMMANDS.indexOf(command), ...encodeFrame(stage, frame));
}

export function sessionCommandIn(input: Uint8Array): SessionCommand {
  return SESSION_COMMANDS[input[0]];
}

function frameIn(stage: Element, input: Uint8Array): InputFrame {
  return decodeFrame(stage, input.subarray(1));
}

export function isInput(stage: Element, input: Uint8Array): boolean {
  try {
    const fits = ([player, { yaw }]: [number, PlayerInput]): boolean => player === FIRST_PLAYER && isUsable(yaw);
    return input[0] < SESSION_COMMANDS.length && [...frameIn(stage, input).players].every(fits);
  } catch {
    return false;
  }
}

/** Predicts the next input: held controls stay held, and one-off presses, commands and events do not repeat. */
export function predictInput(stage: Element, input: Uint8Array): Uint8Array {
  const { players, pointer, sights } = frameIn(stage, input);
  const held = [...players].map(([player, { actions, yaw }]): [number, PlayerInput] => [
    player,
    { yaw, actions: new Map([...actions].map(([name, state]) => [name, { ...state, pressed: false }])) },
  ]);
  return encodeInput(stage, { ...NO_INPUT, players: new Map(held), pointer, sights });
}

/**
 * Merges all local controls into one player's input, so that a page made for one keyboard needs no other bindings.
 * Hovering is left out, since every mouse move would cause a rollback for the peers.
 * @param last - The result for the previous frame.
 */
export function asOnePlayer(frame: InputFrame, last: InputFrame, yaw: () => number): InputFrame {
  const builder = new FrameBuilder();
  for (const { actions } of frame.players.values()) {
    for (const [name, { x, y, pressed }] of actions) builder.add(FIRST_PLAYER, name, x, y, pressed);
  }
  return {
    ...builder.build(last, frame.commands, yaw),
    pointer: frame.pointer,
    sights: frame.sights,
    pointerEvents: frame.pointerEvents.filter(({ type, init }) => type !== 'pointermove' || init.buttons),
  };
}

/** Builds the game's input frame. Call it in the step that uses the frame, because it resolves element references. */
export function mergeInputs(stage: Element, inputs: readonly (Uint8Array | null)[]): InputFrame {
  const frames = inputs.map((input) => (input ? frameIn(stage, input) : NO_INPUT));
  if (frames.every((frame) => frame === NO_INPUT)) return NO_INPUT;
  const players = new Map<number, PlayerInput>();
  const pointers = new Map<number, PointerState>();
  const sights = new Map<number, Sight>();
  frames.forEach((frame, seat) => {
    for (const input of frame.players.values()) players.set(seat + 1, input);
    pointers.set(seat + 1, frame.pointer);
    for (const sight of frame.sights?.values() ?? []) sights.set(seat + 1, sight);
  });
  return {
    players,
    pointers,
    sights,
    pointer: frames[0].pointer,
    commands: frames.flatMap(({ commands }) => commands.filter(isAllowedForPlayer)),
    pointerEvents: frames.flatMap(({ pointerEvents }, seat) =>
      pointerEvents.map((event) => ({ ...event, place: { ...event.place, player: seat + 1 } })),
    ),
  };
}
