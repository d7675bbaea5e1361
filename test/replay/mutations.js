import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { takeWarnings } from '../support/page.js';

/** Matches the errors that a JavaScript engine or the DOM throws when a parser has not validated its input. */
export const ENGINE_WORDS =
  /Cannot (read|convert|destructure|set)|is not (a function|iterable|defined)|Invalid (typed )?array|call stack|Failed to (execute|construct)|out of bounds|unreachable|could not be set up|NaN|\[object /;

const NUMBERS = [-1, 0, 1, 2, 7, 0.5, 1e-300, 1e5, -1e9, 1e9, 2 ** 32 - 1, 1e15, 1e300];
const ODD = [undefined, null, true, '', 'x', 'a b', '__proto__', [], [1], [[]], {}, { $: 'Map' }, { toString: 1 }];

/** Each location in some JSON, as its parent and key. Locations of one kind count once, so that rare ones are hit. */
function placesIn(json, kind = '', places = new Map()) {
  for (const [key, part] of Object.entries(json)) {
    const own = `${kind}.${Array.isArray(json) ? '' : key}`;
    if (!places.has(own)) places.set(own, []);
    places.get(own).push([json, key]);
    if (typeof part === 'object' && part) placesIn(part, own, places);
  }
  return places;
}

const pick = (list, index) => list[index % list.length];
/** fast-check would favour small numbers, and so the start of each file. */
const anyIndex = fc.noBias(fc.nat());

/** JSON mutations: a value becomes an odd one, a number, or a value from elsewhere; or a list item is duplicated. */
export const jsonChanges = fc.array(fc.tuple(anyIndex, anyIndex, anyIndex, anyIndex), { minLength: 1, maxLength: 2 });

/** Applies the mutations in place, at paths that pass the filter, and returns a description of them. */
export function changeJson(json, changes, passes = () => true) {
  return changes.map(([kind, which, way, choice]) => {
    const kinds = [...placesIn(json)].filter(([path]) => passes(path));
    const [path, places] = pick(kinds, kind);
    const [holder, key] = pick(places, which);
    const [other, otherKey] = pick(places, choice);
    const own = typeof holder[key] === 'number' ? NUMBERS : [other[otherKey]];
    const value = structuredClone(pick(pick([ODD, NUMBERS, own, own], way), choice));
    if (Array.isArray(holder) && way % 5 === 0) holder.splice(key, 0, value);
    else holder[key] = value;
    return `${path} = ${JSON.stringify(value)?.slice(0, 60)}`;
  });
}

const anyByte = fc.oneof(
  fc.noBias(fc.nat(255)),
  fc.constantFrom(0, 1, 0x7f, 0x80, 0xff, ...new TextEncoder().encode('09-e"')),
);

/** Changes to bytes: one is replaced, added or dropped, or the rest is cut off. */
export const byteChanges = fc.array(fc.tuple(anyIndex, anyIndex, anyByte), { minLength: 1, maxLength: 2 });

export function changedBytes(original, changes) {
  let bytes = [...original];
  for (const [place, way, byte] of changes) {
    const at = place % (bytes.length || 1);
    if (way % 16 === 0) bytes = bytes.slice(0, at);
    else if (way % 16 < 3) bytes.splice(at, 1);
    else bytes.splice(at, way % 16 < 5 ? 0 : 1, byte);
  }
  return Uint8Array.from(bytes);
}

/** A changed byte can turn an address into another host's. Such a download fails without being tried. */
async function withoutOtherHosts(work) {
  const realFetch = window.fetch;
  window.fetch = async (address, options) => {
    const { origin, protocol } = new URL(address.url ?? address, location.href);
    if (origin !== location.origin && !/^(data|blob):/.test(protocol)) throw new TypeError('Failed to fetch');
    return realFetch(address, options);
  };
  try {
    await work();
  } finally {
    window.fetch = realFetch;
  }
}

/** Runs seeded cases. `holds` returns whether a case was accepted, and both outcomes must occur. */
export async function fuzz(context, arbitrary, numRuns, holds) {
  context.timeout(60_000 + numRuns * 200);
  const outcomes = new Set();
  const property = fc.asyncProperty(arbitrary, async (changes) => void outcomes.add(await holds(changes)));
  await withoutOtherHosts(() =>
    fc.assert(property, { seed: 8, numRuns, endOnFailure: true, includeErrorInReport: true }),
  );
  expect([...outcomes]).to.have.members([true, false]);
}

/** Asserts that every pose is finite and every warning is one of the kit's, and returns the warnings. */
export function expectSound(stage, what) {
  for (const { localName, worldPosition, rotation, velocity } of stage.querySelectorAll('*')) {
    const parts = [worldPosition, rotation, velocity].flatMap((vector) => Object.values(vector ?? {}));
    expect(parts.every(Number.isFinite), `<${localName}> has ${parts} after ${what}`).to.equal(true);
  }
  const warnings = takeWarnings();
  expect(warnings.join('\n'), String(what)).not.to.match(ENGINE_WORDS);
  return warnings;
}
