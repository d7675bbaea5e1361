import type { LightProxy } from './light-proxy.js';

export const MAX_LIGHTS = 256;
/** Each shadow map takes one of the sixteen texture units that WebGL guarantees. */
const MOST_SHADOWS = { suns: 2, 'point and spot lights': 6 };
/** Uniform vectors used by each type of three.js light. A shader that exceeds the GPU's limit draws nothing. */
const VECTORS = { ambient: 0, sun: 2, point: 4, spot: 7 };
/** Uniform vectors reserved for the material and the shadows. */
const RESERVED_VECTORS = 96;

/** How each enabled light is rendered. */
export interface LightAssignment {
  /** Rendered as three.js lights, which every pixel pays for. */
  readonly plain: LightProxy[];
  readonly clustered: LightProxy[];
  /** The plain lights that cast shadows. */
  readonly shadowed: LightProxy[];
}

/**
 * Chooses which lights are on and which cast shadows, oldest first. Reports a problem on the first light past each
 * limit.
 * @param cluster - False to keep as many lights plain as the GPU can draw.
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
