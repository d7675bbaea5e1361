import { isUsable } from '../../core/attributes/numbers.js';
import { NO_POINTER } from '../../input/devices/pointer-input.js';
import {
  NO_INPUT,
  type ActionState,
  type CommandInput,
  type InputFrame,
  type PlayerInput,
} from '../../input/input-frame.js';
import type { Sight } from '../../input/sight.js';
import { vec3 } from '../../math/vector.js';
import { addressOf, elementAt } from '../files/address.js';
import { ByteReader, ByteWriter } from '../files/bytes.js';
import {
  readFlags,
  readPointer,
  readPointerEvent,
  writeFlags,
  writePointer,
  writePointerEvent,
  type Finder,
} from './pointer-codec.js';

// Encodes an input frame as self-contained bytes: one for an idle frame, and about 14 for a held key. Equal frames give
// equal bytes, and every number round-trips exactly. docs/file-formats.md describes the layout.

const LIMITS = { players: 256, actions: 256, commands: 1024, args: 16, pointerEvents: 1024 };
/** An axis has a length of at most 1, plus a tolerance for rounding. */
const MAX_AXIS_LENGTH_SQUARED = 1 + 1e-9;

/** The flag of a frame's last part, its lines of sight. */
const SIGHTS = 1 << 4;

export function encodeFrame(stage: Element, frame: InputFrame): Uint8Array {
  const { players, commands, pointer, pointerEvents, sights } = frame;
  const writer = new ByteWriter();
  writeFlags(writer, [players.size, commands.length, pointer !== NO_POINTER, pointerEvents.length]);
  if (players.size) writer.list([...players], (entry) => writePlayer(writer, entry));
  if (commands.length) writer.list(commands, (command) => writeCommand(writer, stage, command));
  if (pointer !== NO_POINTER) writePointer(writer, stage, pointer);
  if (pointerEvents.length) writer.list(pointerEvents, (event) => writePointerEvent(writer, stage, event));
  return sights?.size ? addSights(stage, writer.written, sights) : writer.written;
}

export function hasSights(bytes: Uint8Array): boolean {
  return Boolean(bytes[0] & SIGHTS);
}

/** Adds lines of sight to an encoded frame that has none. */
export function addSights(stage: Element, bytes: Uint8Array, sights: ReadonlyMap<number, Sight>): Uint8Array {
  const writer = new ByteWriter();
  writer.list([...sights], ([player, { body, origin, pitch, yaw }]) => {
    writer.varint(player);
    writer.text(addressOf(stage, body));
    for (const value of [origin.x, origin.y, origin.z, pitch, yaw]) writer.number(value);
  });
  return Uint8Array.from([bytes[0] | SIGHTS, ...bytes.subarray(1), ...writer.written]);
}

/**
 * Call this in the step that uses the frame, because it resolves element references. Input aimed at a missing element
 * is dropped, and so is a command for the stage itself, which is never a player's input.
 */
export function decodeFrame(stage: Element, bytes: Uint8Array): InputFrame {
  const frame = readFrame(bytes, (address) => elementAt(stage, address));
  if (!frame.commands.length) return frame;
  return { ...frame, commands: frame.commands.filter(({ target }) => target !== stage) };
}

/** Throws the cause if the bytes are not a frame. `decodeFrame` never throws for bytes that pass. */
export function checkFrame(bytes: Uint8Array): void {
  readFrame(bytes, () => null);
}

function readFrame(bytes: Uint8Array, find: Finder): InputFrame {
  const reader = new ByteReader(bytes);
  const [hasPlayers, hasCommands, hasPointer, hasEvents, withSights] = readFlags(reader, 5);
  const list = <T>(has: boolean, what: keyof typeof LIMITS, read: () => T | null): T[] =>
    has ? reader.list(LIMITS[what], what, read).filter((item) => item !== null) : [];
  const frame = {
    players: ascending(list(hasPlayers, 'players', () => readPlayer(reader))),
    commands: list(hasCommands, 'commands', () => readCommand(reader, find)),
    pointer: hasPointer ? readPointer(reader, find) : NO_POINTER,
    pointerEvents: list(hasEvents, 'pointerEvents', () => readPointerEvent(reader, find)),
    ...(withSights && { sights: ascending(list(true, 'players', () => readSight(reader, find))) }),
  };
  reader.end();
  return bytes[0] ? frame : NO_INPUT;
}

/** Requires sorted keys, because the order of players and actions decides the order of their events. */
function ascending<Key, T>(entries: [Key, T][]): Map<Key, T> {
  if (entries.some(([key], i) => i && key <= entries[i - 1][0])) throw new Error('players or actions are out of order');
  return new Map(entries);
}

function writePlayer(writer: ByteWriter, [player, { actions, yaw }]: [number, PlayerInput]): void {
  writer.varint(player);
  writer.list([...actions], ([name, { x, y, pressed }]) => {
    writer.text(name);
    writeFlags(writer, [pressed]);
    writer.number(x);
    writer.number(y);
  });
  writer.number(yaw);
}

function readPlayer(reader: ByteReader): [number, PlayerInput] {
  const player = reader.varint();
  if (!player) throw new Error('players count from 1');
  const actions = reader.list(LIMITS.actions, 'actions', (): [string, ActionState] => {
    const [name, [pressed], x, y] = [reader.text(), readFlags(reader, 1), reader.number(), reader.number()];
    if (x * x + y * y > MAX_AXIS_LENGTH_SQUARED) throw new Error('an axis is longer than 1');
    return [name, { x, y, down: true, pressed }];
  });
  return [player, { actions: ascending(actions), yaw: reader.number() }];
}

function readSight(reader: ByteReader, find: Finder): [number, Sight] {
  const [player, body] = [reader.varint(), find(reader.text())];
  const numbers = Array.from({ length: 5 }, () => reader.number());
  if (!numbers.every(isUsable)) throw new Error('a line of sight is out of range');
  const [x, y, z, pitch, yaw] = numbers;
  return [player, { body, origin: vec3(x, y, z), pitch, yaw }];
}

function writeCommand(writer: ByteWriter, stage: Element, { target, command, args = [] }: CommandInput): void {
  writer.text(addressOf(stage, target));
  writer.text(command);
  writer.list(args, (arg) => writer.number(arg));
}

function readCommand(reader: ByteReader, find: Finder): CommandInput | null {
  const [target, command] = [find(reader.text()), reader.text()];
  const args = reader.list(LIMITS.args, 'arguments', () => reader.number());
  return target && { target, command, args };
}
