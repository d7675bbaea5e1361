import { sameBytes, type ByteReader, type ByteWriter } from '../../../state/files/bytes.js';
import type { Inputs } from './game.js';

// A row is the inputs of one frame. A list of rows is written as runs, each with only the inputs that have changed.

export const MAX_PLAYERS = 4;
export const MAX_INPUT_BYTES = 2048;
export const MAX_ROWS = 4096;
/** At most this many bytes go to a run's count and its mask of seats, and to an input's length. */
const OVERHEAD = { run: 3, input: 2 };
const NONE = new Uint8Array(0);

function changedSeats(row: Inputs, before: Inputs = []): number[] {
  return [...row.keys()].filter((seat) => !sameBytes(row[seat] ?? NONE, before[seat] ?? NONE));
}

/** The most bytes that a row adds to a list. */
export function costOf(row: Inputs, before?: Inputs): number {
  const changed = changedSeats(row, before);
  const inputs = changed.reduce((sum, seat) => sum + OVERHEAD.input + (row[seat]?.length ?? 0), 0);
  return inputs && inputs + OVERHEAD.run;
}

export function readInput(reader: ByteReader): Uint8Array {
  const input = reader.block();
  if (input.length > MAX_INPUT_BYTES) throw new Error('an input is too long');
  return input.slice();
}

export function writeRows(writer: ByteWriter, rows: readonly Inputs[]): void {
  const runs: { row: Inputs; changed: number[]; count: number }[] = [];
  for (const row of rows) {
    const last = runs.at(-1);
    const changed = changedSeats(row, last?.row);
    if (last && !changed.length) last.count++;
    else runs.push({ row, changed, count: 1 });
  }
  writer.list(runs, ({ row, changed, count }) => {
    writer.varint(count);
    writer.varint(changed.reduce((mask, seat) => mask | (1 << seat), 0));
    for (const seat of changed) writer.block(row[seat] ?? NONE);
  });
}

export function readRows(reader: ByteReader, players: number): Inputs[] {
  const rows: Inputs[] = [];
  let row: Inputs = Array<null>(players).fill(null);
  reader.list(MAX_ROWS, 'runs', () => {
    const [count, mask] = [reader.varint(MAX_ROWS - rows.length), reader.varint((1 << players) - 1)];
    row = row
      .map((before, seat) => (mask & (1 << seat) ? readInput(reader) : before))
      .map((input) => (input?.length ? input : null));
    for (let i = 0; i < count; i++) rows.push(row);
  });
  return rows;
}
