import type { LightProxy } from './light-proxy.js';

export const MAX_LIGHTS = 256;
/** Each shadow map takes one of the sixteen texture units that WebGL guarantees. */
const MAX_SHADOWS = { suns: 2, 'point and spot lights': 6 };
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
  const assignment: LightAssignment = { plain: [], clustered: [], shadowed: [] };
  const shadows = { ...MAX_SHADOWS };
  let vectors = uniformVectors - RESERVED_VECTORS;
  const reported = new Set<string>();
  const report = ({ element }: LightProxy, text: string, attribute?: string): void => {
    if (!reported.has(text)) element.elementRecord.report({ attribute, text });
    reported.add(text);
  };
  for (const proxy of proxies) {
    const { type, shadows: wanted } = proxy.element;
    const activeCount = assignment.plain.length + assignment.clustered.length;
    const fits = type !== 'panel' && VECTORS[type] <= vectors;
    if (activeCount >= MAX_LIGHTS || (type === 'sun' && !fits)) {
      const who = activeCount < MAX_LIGHTS ? 'this GPU can draw' : 'a stage can have';
      report(proxy, `${who} only ${activeCount} lights; this one is off. So are any after it.`);
      continue;
    }
    const kind = type === 'sun' ? 'suns' : 'point and spot lights';
    const asks = wanted && type !== 'ambient';
    const casts = asks && fits && shadows[kind]-- > 0;
    if (asks && !casts) {
      const limit = `only ${MAX_SHADOWS[kind]} ${kind} can throw shadows; this one throws none, nor do any after it.`;
      const text = type === 'panel' ? 'a panel throws no shadows; put a spot with shadows in its place.' : limit;
      report(proxy, text, 'shadows');
    }
    if (casts) assignment.shadowed.push(proxy);
    if (fits && (casts || !cluster || type === 'sun' || type === 'ambient')) {
      assignment.plain.push(proxy);
      vectors -= VECTORS[type];
    } else assignment.clustered.push(proxy);
  }
  return assignment;
}
