import type { Stage } from '../../core/runtime/runtime.js';
import type { SaveFile } from '../saves/file.js';
import { fingerprintPage, fingerprintSave, resemblance } from '../saves/matching/same-game.js';
import { overlap } from '../saves/matching/similarity.js';
import { openFile } from '../saves/open.js';
import { listed } from '../saves/schema/listed.js';
import { changeSlots, listSlots, readSlot, recoverJournal, requestPersistence, type StoredSlot } from './database.js';
import type { SlotHeader } from './header.js';
import { stagesOnPage } from './owner.js';

/** Stored in place of a cleared save, to hide the one from before the game had a `save-key`. */
const CLEARED = new Uint8Array();

/** Finds one stage's slots among all those of the origin, for one call. */
export class SlotStore {
  readonly #stage: Stage;
  /** The stage's identity at the time of the call, and the slot that the call names. */
  readonly #own: SlotHeader;

  constructor(stage: Stage, own: SlotHeader) {
    this.#stage = stage;
    this.#own = own;
  }

  /** The names of the slots that contain a save, sorted. */
  async names(): Promise<string[]> {
    const slots = await this.#find();
    const names: string[] = [];
    for (const name of new Set(slots.map(({ header }) => header.name))) {
      const cleared = this.#own.key !== null && !(await this.#newest(slots, name));
      if (!cleared) names.push(name);
    }
    return names.sort();
  }

  async read(): Promise<Uint8Array> {
    const { name } = this.#own;
    const file = await this.#newest(await this.#find(name), name);
    if (file) return file;
    const names = await this.names();
    const others = names.length ? `, only in ${listed(names.map((other) => `"${other}"`))}` : '';
    throw new DOMException(`nothing is saved in that slot${others}`, 'NotFoundError');
  }

  async write(file: Uint8Array): Promise<void> {
    const own = this.#own;
    const replaced = (await this.#find(own.name)).filter(({ header }) => this.#replaces(header));
    await changeSlots([[own, file]], replaced);
    requestPersistence();
  }

  async clear(): Promise<void> {
    const own = this.#own;
    const slots = await this.#find(own.name);
    const deleted = slots.filter(({ header }) => header.key === own.key);
    await changeSlots(deleted.length < slots.length ? [[own, CLEARED]] : [], deleted);
  }

  /** Moves what closing pages have left into the database, and deletes the saves that those have replaced. */
  async tidy(): Promise<void> {
    await recoverJournal();
    const names = new Set<string>();
    const slots = (await this.#find()).filter(({ header }) => this.#replaces(header));
    const outdated = slots.filter(({ header: { name } }) => names.has(name) || !names.add(name));
    await changeSlots([], outdated);
  }

  /**
   * A save that was begun at another address, or without the `save-key`, may also belong to another game, so it is
   * kept.
   */
  #replaces({ key, addresses }: SlotHeader): boolean {
    return key === this.#own.key && (key !== null || this.#own.addresses[0] === addresses[0]);
  }

  /** A save from before the `save-key` is copied under the key, so that it follows the game to another address. */
  async #newest(slots: readonly StoredSlot[], name: string): Promise<Uint8Array | undefined> {
    const slot = slots.find(({ header }) => header.name === name);
    const file = slot && (await readSlot(slot));
    if (!slot || !file?.length) return undefined;
    const adopted = { ...this.#own, name, time: slot.header.time };
    if (slot.header.key !== adopted.key) await changeSlots([[adopted, file]], []).catch(() => undefined);
    return file;
  }

  /** The stage's saves: those with its `save-key` first, and then the newest first. */
  async #find(name?: string): Promise<StoredSlot[]> {
    const { key } = this.#own;
    const slots = (await listSlots()).filter(({ header }) => name === undefined || header.name === name);
    const found = slots.filter(({ header }) => key !== null && header.key === key);
    const keyed = new Set(found.map(({ header }) => header.name));
    for (const slot of slots) {
      if (slot.header.key !== null || !this.#isNearby(slot.header)) continue;
      if (keyed.has(slot.header.name) || (await this.#owns(slot))) found.push(slot);
    }
    return found;
  }

  /** Whether a save was made at this address, by a stage with this id or with none. */
  #isNearby({ id, addresses, query }: SlotHeader): boolean {
    // Version 1 did not record the query.
    const own = this.#own.addresses.map((address) => (query === null ? address.split('?')[0] : address));
    return (!id || id === this.#own.id) && addresses.some((address) => own.includes(address));
  }

  /** Whether a save without a `save-key` belongs to this game, and to no other stage on the page. */
  async #owns(slot: StoredSlot): Promise<boolean> {
    const { header } = slot;
    const bytes = await readSlot(slot);
    const file = await openFile(bytes, this.#stage).catch(() => null);
    // Claim a damaged save, so that loading it reports what is wrong.
    if (!file) return bytes !== undefined;
    const scoreOf = this.#scorer(header, file);
    const score = scoreOf(this.#stage);
    const rivals = header.id ? [] : stagesOnPage().filter((stage) => stage !== this.#stage);
    return score > 0 && rivals.every((rival) => scoreOf(rival) <= score);
  }

  /** Scores how well a stage fits a save: by its elements, then by its id, and then by its index on the page. */
  #scorer(header: SlotHeader, file: SaveFile): (stage: Stage) => number {
    const saved = fingerprintSave(file);
    const stages = stagesOnPage();
    return (stage) => {
      const page = fingerprintPage(stage, file, true);
      const otherQuery = header.query !== null && header.query !== this.#own.query;
      const likeness = otherQuery && !overlap(saved.files, page.files) ? 0 : resemblance(saved, page);
      const tieBreak = 2 * Number(stage.id === header.id) + Number(stages.indexOf(stage) === header.index);
      return likeness && likeness + tieBreak * 1e-9;
    };
  }
}
