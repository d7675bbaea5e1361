import type { LightProxy } from './light-proxy.js';

export const MAX_LIGHTS = 256;
/** Each shadow map takes one of the sixteen texture units that WebGL promises. */
const MOST_SHADOWS = { suns: 2, 'point and spot lights': 6 };
/** Uniform vectors that each of three's lights takes. A shader that needs more than the GPU has draws nothing at all. */
const VECTORS = { ambient: 0, sun: 2, point: 4, spot: 7 };
/** For the material and the shadows. */
const RESERVED_VECTORS = 96;

/** Who draws which of the lights that shine. */
export interface LightAssignment {
  /** As lights of three's, which every pixel pays for. */
  readonly plain: LightProxy[];
  readonly clustered: LightProxy[];
  /** Of the plain ones, those that throw shadows. */
  readonly shadowed: LightProxy[];
}

/**
 * Decides which lights shine and which throw shadows, the oldest first, and tells the first of the others why not.
 * @param cluster - False to keep as many lamps plain as the GPU can draw.
 */
export function assignLights(proxies: Iterable<LightProxy>, uniformVectors: number, cluster: boolean): LightAssignment {
  const roster: LightAssignment = { plain: [], clustered: [], shadowed: [] };
  const shadows = { ...MOST_SHADOWS };
  let vectors = uniformVectors - RESERVED_VECTORS;
  const told = new Set<string>();
  const tell = ({ element }: LightProxy, text: string, attribute?: string): void => {
    if (!told.has(text)) element.elementRecord.report({ attribute, text });
    told.add(text);
  };
  for (const proxy of proxies) {
    const { type, shadows: wanted } = proxy.element;
    const shining = roster.plain.length + roster.clustered.length;
    const fits = type !== 'panel' && VECTORS[type] <= vectors;
    if (shining >= MAX_LIGHTS || (type === 'sun' && !fits)) {
      const who = shining < MAX_LIGHTS ? 'this GPU can draw' : 'a stage can have';
      tell(proxy, `${who} only ${shining} lights; this one is off. So are any after it.`);
      continue;
    }
    const kind = type === 'sun' ? 'suns' : 'point and spot lights';
    const asks = wanted && type !== 'ambient';
    const casts = asks && fits && shadows[kind]-- > 0;
    if (asks && !casts) {
      const limit = `only ${MOST_SHADOWS[kind]} ${kind} can throw shadows; this one throws none, nor do any after it.`;
      const text = type === 'panel' ? 'a panel throws no shadows; put a spot with shadows in its place.' : limit;
      tell(proxy, text, 'shadows');
    }
    if (casts) roster.shadowed.push(proxy);
    if (fits && (casts || !cluster || type === 'sun' || type === 'ambient')) {
      roster.plain.push(proxy);
      vectors -= VECTORS[type];
    } else roster.clustered.push(proxy);
  }
  return roster;
}
