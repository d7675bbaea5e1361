import type { Object3D } from 'three';
import type { ShadowFilter } from './cascades.js';
import { Evsm } from './evsm.js';
import { PCSS } from './pcss.js';

export function createFilter(name: 'pcss' | 'evsm', scene: Object3D): ShadowFilter {
  return name === 'pcss' ? PCSS : new Evsm(scene);
}
