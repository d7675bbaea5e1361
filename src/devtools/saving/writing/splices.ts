import type { Piece, Span } from './source-text.js';

/** Replaces a span of the old file. */
export interface Splice extends Span {
  readonly pieces: readonly Piece[];
  /** It only changes indentation, so it is dropped if its line has been cut. */
  readonly optional?: boolean;
}

export const insertion = (at: number, pieces: readonly Piece[]): Splice => ({ start: at, end: at, pieces });

/** The pieces that a span becomes. Splices at one offset keep their order. */
export function spliced({ start, end }: Span, splices: readonly Splice[]): Piece[] {
  const pieces: Piece[] = [];
  let at = start;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    if (splice.optional && splice.start < at) continue;
    if (splice.start > at) pieces.push({ start: at, end: splice.start });
    for (const piece of splice.pieces) pieces.push(piece);
    at = Math.max(at, splice.end);
  }
  if (at < end) pieces.push({ start: at, end });
  return pieces;
}
