import type { Light } from 'three';
import type { LightType, StageLight } from './stage-light.js';

const MOST_LIGHTS = 256;
/** Each shadow map takes one of the sixteen texture units that WebGL promises. */
const MOST_SHADOWS = { suns: 2, 'point and spot lights': 6 };
/** Uniform vectors that each light takes in a shader. One that needs more than the GPU has draws nothing at all. */
const VECTORS: Record<LightType, number> = { ambient: 0, sun: 2, point: 4, spot: 7 };
/** For the material and the shadows. */
const RESERVED_VECTORS = 96;

/** Decides which lights shine and which throw shadows, the oldest first, and tells the others why not. */
export function shareBudget(lamps: ReadonlyMap<StageLight, Light>, uniformVectors: number): void {
  const shadows = { ...MOST_SHADOWS };
  let vectors = uniformVectors - RESERVED_VECTORS;
  let shining = 0;
  for (const [{ type, shadows: wanted, member }, lamp] of lamps) {
    lamp.visible = shining < MOST_LIGHTS && VECTORS[type] <= vectors;
    if (!lamp.visible) {
      const who = shining < MOST_LIGHTS ? 'this GPU can draw' : 'a stage can have';
      member.report({ text: `${who} only ${shining} lights; this one is off.` });
      continue;
    }
    shining++;
    vectors -= VECTORS[type];
    const kind = type === 'sun' ? 'suns' : 'point and spot lights';
    const asks = wanted && type !== 'ambient';
    lamp.castShadow = asks && shadows[kind]-- > 0;
    if (asks && !lamp.castShadow) {
      const text = `only ${MOST_SHADOWS[kind]} ${kind} can throw shadows; this one throws none.`;
      member.report({ attribute: 'shadows', text });
    }
  }
}
