import type { Runtime } from '../../core/runtime/runtime.js';
import { Hasher } from '../../core/snapshots/hash.js';
import { fingerprintPage, resemblance, type Fingerprint } from '../saves/matching/same-game.js';
import type { SlotHeader } from '../slots/header.js';
import { withLocalStorage } from '../slots/journal.js';

const PREFIX = 'hybrid-stage:game:';
const VERSION = 1;
/** This many items of each part of a fingerprint are enough to know a game again. */
const MAX_ITEMS = 200;

/** A game without a `save-key`: its address, its stage's id or else index, and a checksum of its first content. */
type PageGame = readonly [address: string, stage: string | number | null, content: string];

/** Names a game in storage. */
export type Game = string | PageGame;

function mapParts<From, To>(parts: object, change: (part: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, change(part as From)]));
}

/** How alike a stored game is to this one, from 0 to 1. */
function likenessOf(key: string, { addresses, id, index }: SlotHeader, own: Fingerprint): number {
  const likeness = withLocalStorage((storage) => {
    const [address, stage] = JSON.parse(key.slice(PREFIX.length)) as PageGame;
    if (!addresses.includes(address) || (stage !== id && stage !== index)) return 0;
    const { version, fingerprint } = JSON.parse(storage.getItem(key) ?? '') as { version: number; fingerprint: object };
    const stored = mapParts(fingerprint, (items: [string, number][]) => new Map(items));
    return version === VERSION ? resemblance(stored as unknown as Fingerprint, own) : 0;
  });
  return likeness ?? 0;
}

/** Finds a stage's game among those of the origin, by the rules for save slots. */
export class StoredGame {
  /** Where its values may be. New ones go to the first. A game that has gained a `save-key` keeps its earlier values. */
  readonly names: readonly Game[];
  #record: [key: string, text: string] | null = null;

  constructor({ stage }: Runtime, header: SlotHeader) {
    const fingerprint = fingerprintPage(stage);
    const keys = withLocalStorage(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
    const [known] = keys
      .map((key) => ({ key, likeness: likenessOf(key, header, fingerprint) }))
      .filter(({ likeness }) => likeness)
      .sort((a, b) => b.likeness - a.likeness)
      .map(({ key }) => JSON.parse(key.slice(PREFIX.length)) as PageGame | undefined);
    const content = new Hasher([]);
    content.add(fingerprint);
    const game = known ?? [header.addresses[0], header.id || header.index, content.toString()];
    this.names = header.key === null ? [game] : [header.key, ...(known ? [known] : [])];
    if (header.key !== null) return;
    const parts = mapParts(fingerprint, (part: Map<string, number>) => [...part].slice(0, MAX_ITEMS));
    this.#record = [PREFIX + JSON.stringify(game), JSON.stringify({ version: VERSION, fingerprint: parts })];
  }

  /** Stores the page as it is now, so that the game is still found after many small edits. Throws if storage does. */
  register(): void {
    if (this.#record) localStorage.setItem(...this.#record);
    this.#record = null;
  }
}
