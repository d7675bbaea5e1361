import type { Parser } from '../../../core/attributes/parsers.js';
import { formatValue } from '../../../core/diagnostics/problems.js';
import { didYouMean } from '../../../core/diagnostics/suggest.js';

export const GAITS = ['idle', 'walk', 'run', 'jump', 'fall', 'air-jump', 'dash', 'knock-back'] as const;
export type Gait = (typeof GAITS)[number];

/** The clips that a page has chosen for a character's gaits. */
export type GaitNames = Readonly<Partial<Record<Gait, string>>> | 'none';

const isGait = (word: string): boolean => (GAITS as readonly string[]).includes(word);

function pairsOf(input: unknown): [string, string][] {
  const pairs =
    typeof input === 'object' && input
      ? Object.entries(input)
      : formatValue(input)
          .split(';')
          .filter((part) => part.trim())
          .map((part) => part.split(/:(.*)/s));
  return pairs.map(([gait, clip = '']) => [gait.trim().toLowerCase(), formatValue(clip).trim()]);
}

/** Pairs like "idle: Survey; run: Gallop", an object of them, or "none". */
export function gaitNames(): Parser<GaitNames> {
  return {
    parse(input) {
      if (typeof input === 'string' && input.trim().toLowerCase() === 'none') return 'none';
      const pairs = pairsOf(input);
      return pairs.every(([gait, clip]) => isGait(gait) && clip) ? Object.freeze(Object.fromEntries(pairs)) : undefined;
    },
    expected(input) {
      const unknown = pairsOf(input).find(([gait]) => !isGait(gait))?.[0] ?? '';
      return `none, or pairs like "idle: Survey; run: Gallop" for ${GAITS.join(', ')}${didYouMean(unknown, GAITS)}`;
    },
  };
}
