import type { Object3D } from 'three';
import { didYouMean } from '../../core/diagnostics/suggest.js';

/** A face rig has hundreds of bones. */
const MAX_LISTED = 100;

const plain = (name: string): string => name.toLowerCase().replace(/[\s._:|/[\]-]/g, '');
/** Removes the prefix that exporters add, as in "Armature|Walk" and "mixamorig:Hips". */
const unprefixed = (name: string): string => name.replace(/^.*[:|]/, '');

/** The index of an exact match, else of a name that differs only in case, punctuation or prefix, else −1. */
export function indexOfName(names: readonly string[], typed: string): number {
  const exact = names.indexOf(typed);
  const wanted = plain(typed);
  if (exact >= 0 || !wanted) return exact;
  const alike = names.findIndex((name) => plain(name) === wanted);
  return alike >= 0 ? alike : names.findIndex((name) => plain(unprefixed(name)) === wanted);
}

/** Says that a model lacks a name, and lists those that it has. */
export function describeMissingName(kind: string, typed: string, names: readonly string[]): string {
  const known = [...new Set(names)].filter(Boolean);
  const listed = known.slice(0, MAX_LISTED).map((name) => `"${name}"`);
  const rest = known.length > MAX_LISTED ? ` and ${known.length - MAX_LISTED} more` : '';
  const available = known.length ? `it has ${listed.join(', ')}${rest}` : `it has no named ${kind}s`;
  const hint = didYouMean(typed, known) || didYouMean(typed, known.map(unprefixed));
  return `the model has no ${kind} "${typed}"${hint}; ${available}.`;
}

/** An object and all below it, parents first. A copy of a scene gives the same order. */
export function objectsIn(root: Object3D): Object3D[] {
  const objects: Object3D[] = [];
  root.traverse((object) => objects.push(object));
  return objects;
}

/** A node's name as its file spells it, since three.js drops dots and colons from `name`. Empty if it has none. */
export function nodeName({ userData }: Object3D): string {
  return typeof userData.name === 'string' ? userData.name : '';
}
