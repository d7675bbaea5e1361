import { ByteReader, ByteWriter, sameBytes } from '../../../state/files/bytes.js';
import { readIdentity, writeIdentity, type Identity } from '../../../state/files/identity.js';
import type { Inputs } from './game.js';
import { makeRoster, type Member, type Roster } from './roster.js';
import { MAX_PLAYERS, readInput, readRows, writeRows } from './rows.js';

// The packets that peers exchange. docs/multiplayer.md describes the wire format.

/** Every version of the protocol begins a packet with this byte and then its own number. */
const MAGIC = 0x68;
export const VERSION = 2;
/** With the rest of a packet, this stays within the 16 kB that every browser's data channel supports. */
export const BYTES_FOR_INPUTS = 12_000;
export const MAX_PACKET_BYTES = 16_384;
const MAX_INPUTS = 256;
export const MAX_NAME_LENGTH = 200;
const KINDS = ['hello', 'inputs', 'bye', 'ask', 'history', 'unknown'] as const;
/** `seeking` waits for a new game, `joining` catches up with one, and `ready` has caught up and wants a seat. */
const ROLES = ['seeking', 'watching', 'joining', 'ready', 'playing'] as const;

export type Role = (typeof ROLES)[number];

export interface Check {
  readonly frame: number;
  readonly hash: string;
}

/** Every peer sends this several times a second. */
export interface Hello {
  readonly kind: 'hello';
  readonly name: string;
  /** When the sender came, by its own clock. The seats of a new game are assigned in this order. */
  readonly since: number;
  readonly players: number;
  readonly identity: Identity;
  readonly role: Role;
  /** The ids by seat, 0 for none: of the sender's roster or, while it is seeking, of the one that it proposes. */
  readonly ids: readonly number[];
  /** The stamps of the sender's first roster and of its latest. */
  readonly game: number;
  readonly stamp: number;
  /** How many frames of history the sender has. With `closed`, the game has become too long to keep them. */
  readonly settled: number;
  readonly closed: boolean;
  readonly check: Check;
}

/** What a player wants for one seat in the next roster: nothing, to drop its player, or to give it to a member. */
export type Vote = null | 'drop' | Member;

/** What the sender knows of one seat. */
export interface Standing {
  /** How many frames of that player's input the sender has. */
  readonly held: number;
  /** How many frames the sender is ahead of that player's last reported frame. */
  readonly lead: number;
  readonly vote: Vote;
}

/** Carries all of the sender's input that any peer still lacks, so that a lost packet needs no retransmission. */
export interface Progress {
  readonly kind: 'inputs';
  /** A sequence number, since packets may arrive out of order. */
  readonly serial: number;
  readonly frame: number;
  /** The sender has every player's input before this frame. It stands still from the sender's first vote. */
  readonly received: number;
  /** Whether the sender is waiting for a peer's input. */
  readonly stalled: boolean;
  readonly stamp: number;
  /** The roster with that stamp, while some peer may lack it. */
  readonly roster: Roster | null;
  readonly standings: readonly Standing[];
  /** The frame of the first of `inputs`. */
  readonly first: number;
  readonly inputs: readonly Uint8Array[];
  readonly check: Check;
}

/** `final` gives up the seat, which is otherwise held for the sender. */
export interface Bye {
  readonly kind: 'bye';
  readonly final: boolean;
}

/** Asks one player for the history that follows a frame of a roster. The stamp 0 stands for the start. */
export interface Ask {
  readonly kind: 'ask';
  readonly to: number;
  readonly stamp: number;
  readonly frame: number;
}

/** Final inputs, all under one roster. */
export interface Chunk {
  readonly kind: 'history';
  readonly to: number;
  readonly roster: Roster;
  readonly first: number;
  readonly rows: readonly Inputs[];
  /** True at the end of an answer that stopped short of the present. */
  readonly more: boolean;
}

/** Answers an `ask` whose roster is not in the sender's game. */
export interface Unknown {
  readonly kind: 'unknown';
  readonly to: number;
  readonly stamp: number;
}

export type Message = Hello | Progress | Bye | Ask | Chunk | Unknown;
export type Packet = Message & { readonly sender: number };

/** A packet of another version of the protocol. */
export interface ForeignPacket {
  readonly kind: 'foreign';
  readonly version: number;
}

/** Inputs that do not fit are left for a later packet. */
export function encodePacket(packet: Packet): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  writeWholes(writer, MAGIC, VERSION, KINDS.indexOf(packet.kind), packet.sender);
  if (packet.kind === 'hello') writeHello(writer, packet);
  else if (packet.kind === 'inputs') writeProgress(writer, packet);
  else if (packet.kind === 'bye') writeWholes(writer, packet.final);
  else if (packet.kind === 'ask') writeWholes(writer, packet.to, packet.stamp, packet.frame);
  else if (packet.kind === 'history') writeChunk(writer, packet);
  else writeWholes(writer, packet.to, packet.stamp);
  return writer.written;
}

const READERS: Record<Message['kind'], (reader: ByteReader) => Message> = {
  hello: readHello,
  inputs: readProgress,
  bye: (reader) => ({ kind: 'bye', final: readFlag(reader) }),
  ask: (reader) => ({ kind: 'ask', to: reader.varint(), stamp: reader.varint(), frame: reader.varint() }),
  history: readChunk,
  unknown: (reader) => ({ kind: 'unknown', to: reader.varint(), stamp: reader.varint() }),
};

/** Returns null if the bytes are not a valid packet. */
export function decodePacket(bytes: Uint8Array): Packet | ForeignPacket | null {
  if (bytes[0] !== MAGIC || bytes.length > MAX_PACKET_BYTES) return null;
  const reader = new ByteReader(bytes.subarray(1));
  try {
    const version = reader.varint();
    if (version !== VERSION) return { kind: 'foreign', version };
    const [kind, sender] = [KINDS[reader.varint(KINDS.length - 1)], reader.varint()];
    const message = READERS[kind](reader);
    reader.end();
    return sender ? { ...message, sender } : null;
  } catch {
    return null;
  }
}

function writeWholes(writer: ByteWriter, ...values: (number | boolean)[]): void {
  for (const value of values) writer.varint(Number(value));
}

function readFlag(reader: ByteReader): boolean {
  return reader.varint(1) === 1;
}

function readName(reader: ByteReader): string {
  const name = reader.text();
  if (name.length > MAX_NAME_LENGTH) throw new Error('a name is too long');
  return name;
}

function writeCheck(writer: ByteWriter, { frame, hash }: Check): void {
  writer.varint(frame);
  writer.text(hash);
}

function readCheck(reader: ByteReader): Check {
  return { frame: reader.varint(), hash: reader.text() };
}

function writeRoster(writer: ByteWriter, { parent, frame, seats }: Roster): void {
  writeWholes(writer, parent, frame);
  writer.list(seats, ({ id, from, name }) => {
    writeWholes(writer, id, from);
    writer.text(name);
  });
}

function readRoster(reader: ByteReader): Roster {
  const [parent, frame] = [reader.varint(), reader.varint()];
  const seats = reader.list(MAX_PLAYERS, 'players', () => ({
    id: reader.varint(),
    from: reader.varint(),
    name: readName(reader),
  }));
  return makeRoster(parent, frame, seats);
}

function writeHello(writer: ByteWriter, hello: Hello): void {
  const { since, players, role, game, stamp, settled, closed } = hello;
  writeWholes(writer, since, players, ROLES.indexOf(role), game, stamp, settled, closed);
  writer.text(hello.name);
  writeIdentity(writer, hello.identity);
  writer.list(hello.ids, (id) => writer.varint(id));
  writeCheck(writer, hello.check);
}

function readHello(reader: ByteReader): Hello {
  return {
    kind: 'hello',
    since: reader.varint(),
    players: reader.varint(MAX_PLAYERS),
    role: ROLES[reader.varint(ROLES.length - 1)],
    game: reader.varint(),
    stamp: reader.varint(),
    settled: reader.varint(),
    closed: readFlag(reader),
    name: readName(reader),
    identity: readIdentity(reader),
    ids: reader.list(MAX_PLAYERS, 'players', () => reader.varint()),
    check: readCheck(reader),
  };
}

/** Run-length encodes inputs, since a held key gives the same input frame after frame. */
function runsOf(inputs: readonly Uint8Array[]): { input: Uint8Array; count: number }[] {
  const runs: { input: Uint8Array; count: number }[] = [];
  let size = 0;
  for (const input of inputs.slice(0, MAX_INPUTS)) {
    const last = runs.at(-1);
    if (last && sameBytes(last.input, input)) last.count++;
    else if ((size += input.length) <= BYTES_FOR_INPUTS) runs.push({ input, count: 1 });
    else break;
  }
  return runs;
}

/** 0 is no vote, 1 is `drop`, and 2 is followed by a member. */
function writeVote(writer: ByteWriter, vote: Vote): void {
  if (!vote || vote === 'drop') return writeWholes(writer, vote !== null);
  writeWholes(writer, 2, vote.id);
  writer.text(vote.name);
}

function readVote(reader: ByteReader): Vote {
  const kind = reader.varint(2);
  if (kind < 2) return kind ? 'drop' : null;
  return { id: reader.varint(), name: readName(reader) };
}

function writeProgress(writer: ByteWriter, progress: Progress): void {
  const { serial, frame, received, stalled, first, stamp, roster } = progress;
  writeWholes(writer, serial, frame, received, stalled, first, stamp, roster !== null);
  if (roster) writeRoster(writer, roster);
  writeCheck(writer, progress.check);
  writer.list(progress.standings, ({ held, lead, vote }) => {
    writer.varint(held);
    writer.number(Math.fround(lead));
    writeVote(writer, vote);
  });
  writer.list(runsOf(progress.inputs), ({ input, count }) => {
    writer.varint(count);
    writer.block(input);
  });
}

function readProgress(reader: ByteReader): Progress {
  const head = {
    serial: reader.varint(),
    frame: reader.varint(),
    received: reader.varint(),
    stalled: readFlag(reader),
    first: reader.varint(),
    stamp: reader.varint(),
    roster: readFlag(reader) ? readRoster(reader) : null,
    check: readCheck(reader),
    standings: reader.list(MAX_PLAYERS, 'players', () => ({
      held: reader.varint(),
      lead: reader.number(),
      vote: readVote(reader),
    })),
  };
  const inputs: Uint8Array[] = [];
  reader.list(MAX_INPUTS, 'runs', () => {
    const [count, input] = [reader.varint(MAX_INPUTS - inputs.length), readInput(reader)];
    inputs.push(...Array<Uint8Array>(count).fill(input));
  });
  return { kind: 'inputs', ...head, inputs };
}

function writeChunk(writer: ByteWriter, { to, first, more, roster, rows }: Chunk): void {
  writeWholes(writer, to, first, more);
  writeRoster(writer, roster);
  writeRows(writer, rows);
}

function readChunk(reader: ByteReader): Chunk {
  const head = { to: reader.varint(), first: reader.varint(), more: readFlag(reader), roster: readRoster(reader) };
  return { kind: 'history', ...head, rows: readRows(reader, head.roster.seats.length) };
}
