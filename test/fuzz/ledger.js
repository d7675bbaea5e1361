const ENDS = { 'collision-start': 'collision-end', 'zone-enter': 'zone-exit' };

/** Whether data has a number that is not finite. */
export function hasBadNumber(data) {
  if (typeof data === 'number') return !Number.isFinite(data);
  return (
    typeof data === 'object' && data !== null && !(data instanceof Element) && Object.values(data).some(hasBadNumber)
  );
}

/** Pairs each contact or overlap start with its end. A restore fires neither, so the ledger is part of snapshots. */
export class Ledger {
  /** Descriptions of the mismatches found. */
  faults = [];
  starts = 0;
  open = new Set();
  #numbers = new Map();

  constructor(stage) {
    stage.addEventListener('state-save', ({ detail }) => (detail.data.open = [...this.open]));
    stage.addEventListener('state-load', ({ detail }) => (this.open = new Set(detail.data.open)));
    stage.addEventListener('stage-start', () => this.open.clear());
  }

  /** Listens on the element itself, since a removed element's end event does not bubble to the stage. */
  watch(element) {
    if (this.#numbers.has(element)) return;
    this.#numbers.set(element, this.#numbers.size);
    for (const [start, end] of Object.entries(ENDS)) {
      for (const type of [start, end]) {
        element.addEventListener(type, (event) => event.target === element && this.#hear(event, start));
      }
    }
  }

  #hear({ type, target, detail }, start) {
    if (!(detail?.other instanceof Element)) return;
    this.watch(detail.other);
    const name = (element) => `${element.localName} ${this.#numbers.get(element)}`;
    const pair = `${start} of ${name(target)} and ${name(detail.other)}`;
    if (hasBadNumber(detail)) this.faults.push(`${pair} has a bad number`);
    if (this.open.has(pair) === (type === start)) this.faults.push(`${type} is out of turn for ${pair}`);
    this.open[type === start ? 'add' : 'delete'](pair);
    if (type === start) this.starts++;
  }
}
