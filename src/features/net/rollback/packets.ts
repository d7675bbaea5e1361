import { ByteReader, ByteWriter, sameBytes } from '../../../state/files/bytes.js';
import { readIdentity, writeIdentity, type Identity } from '../../../state/files/identity.js';

// The packets that peers exchange. docs/multiplayer.md describes the wire format.

/** Every version of the protocol begins a packet with this byte and then its own number. */
const MAGIC = 0x68;
export const VERSION = 1;
const MAX_PLAYERS = 4;
export const MAX_INPUT_BYTES = 2048;
/** With the rest of a packet, this stays within the 16 kB that every browser's data channel supports. */
const BYTES_FOR_INPUTS = 12_000;
export const MAX_PACKET_BYTES = 16_384;
const MAX_INPUTS = 256;
const KINDS = ['hello', 'inputs', 'bye'] as const;

/** Sent by a peer that is looking for others or, with `playing`, as a reply to such a peer. */
export interface Hello {
  readonly kind: 'hello';
  /** When the sender joined, by its own clock. Seats are assigned in this order. */
  readonly since: number;
  readonly players: number;
  readonly identity: Identity;
  readonly playing: boolean;
  /** The ids of the players that the sender proposes, including itself, by seat. */
  readonly roster: readonly number[];
}

/** What the sender knows of one player. */
export interface PeerStatus {
  /** How many frames of that player's input the sender has. */
  readonly held: number;
  /** How many frames the sender is ahead of that player's last reported frame. */
  readonly lead: number;
  /** Whether the sender has dropped that player. */
  readonly gone: boolean;
}

/** Carries all of the sender's input that any peer still lacks, so that a lost packet needs no retransmission. */
export interface Progress {
  readonly kind: 'inputs';
  /** A sequence number, since packets may arrive out of order. */
  readonly serial: number;
  readonly frame: number;
  readonly standings: readonly PeerStatus[];
  /** The frame of the first of `inputs`. */
  readonly first: number;
  readonly inputs: readonly Uint8Array[];
  readonly check: { readonly frame: number; readonly hash: string };
}

export type Message = Hello | Progress | { readonly kind: 'bye' };
export type Packet = Message & { readonly sender: number };

/** A packet of another version of the protocol. */
export interface ForeignPacket {
  readonly kind: 'foreign';
  readonly version: number;
}

/** Inputs that do not fit are left for a later packet. */
export function encodePacket(packet: Packet): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  for (const value of [MAGIC, VERSION, KINDS.indexOf(packet.kind), packet.sender]) writer.varint(value);
  if (packet.kind === 'hello') writeHello(writer, packet);
  if (packet.kind === 'inputs') writeProgress(writer, packet);
  return writer.written;
}

/** Returns null if the bytes are not a valid packet. */
export function decodePacket(bytes: Uint8Array): Packet | ForeignPacket | null {
  if (bytes[0] !== MAGIC || bytes.length > MAX_PACKET_BYTES) return null;
  const reader = new ByteReader(bytes.subarray(1));
  try {
    const version = reader.varint();
    if (version !== VERSION) return { kind: 'foreign', version };
    const [kind, sender] = [KINDS[reader.varint(KINDS.length - 1)], reader.varint()];
    const message = kind === 'hello' ? readHello(reader) : kind === 'inputs' ? readProgress(reader) : { kind };
    reader.end();
    return { ...message, sender };
  } catch {
    return null;
  }
}

function writeHello(writer: ByteWriter, { since, players, identity, playing, roster }: Hello): void {
  for (const value of [since, players, Number(playing)]) writer.varint(value);
  writeIdentity(writer, identity);
  writer.list(roster, (id) => writer.varint(id));
}

function readHello(reader: ByteReader): Hello {
  return {
    kind: 'hello',
    since: reader.varint(),
    players: reader.varint(MAX_PLAYERS),
    playing: reader.varint(1) === 1,
    identity: readIdentity(reader),
    roster: reader.list(MAX_PLAYERS, 'players', () => reader.varint()),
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

function writeProgress(writer: ByteWriter, { serial, frame, standings, first, inputs, check }: Progress): void {
  for (const value of [serial, frame, first, check.frame]) writer.varint(value);
  writer.text(check.hash);
  writer.list(standings, ({ held, lead, gone }) => {
    writer.varint(held);
    writer.number(Math.fround(lead));
    writer.varint(Number(gone));
  });
  writer.list(runsOf(inputs), ({ input, count }) => {
    writer.varint(count);
    writer.block(input);
  });
}

function readProgress(reader: ByteReader): Progress {
  const [serial, frame, first] = [reader.varint(), reader.varint(), reader.varint()];
  const check = { frame: reader.varint(), hash: reader.text() };
  const standings = reader.list(MAX_PLAYERS, 'players', () => ({
    held: reader.varint(),
    lead: reader.number(),
    gone: reader.varint(1) === 1,
  }));
  const inputs: Uint8Array[] = [];
  reader.list(MAX_INPUTS, 'runs', () => {
    const [count, input] = [reader.varint(MAX_INPUTS - inputs.length), reader.block().slice()];
    if (input.length > MAX_INPUT_BYTES) throw new Error('an input is too long');
    inputs.push(...Array<Uint8Array>(count).fill(input));
  });
  return { kind: 'inputs', serial, frame, standings, first, inputs, check };
}
