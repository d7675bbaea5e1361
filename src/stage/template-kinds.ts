import { addressFrom } from '../assets/formats/markup-files.js';
import { isFlat, type ShapeName } from '../assets/shapes/shapes.js';
import { readColor } from '../core/attributes/color.js';
import type { TemplateUse } from '../features/materials/sample.js';
import { fillIn, parameterIn, parametersOf } from '../scene/prefabs/template.js';

const DRAWN = `mesh-shape, rigid-body, character-body, destroyable-prop, gltf-model,
  trigger-zone:is([color], [texture], [material]), flat-sprite[in-scene]`;

/** The properties of a tag that decide which shaders draw it. */
export interface ShaderVariant {
  /** `box` represents every 3D shape, and `plane` the flat ones. */
  readonly shape: 'box' | 'plane' | 'mannequin' | 'sprite' | 'sprite-shadow';
  readonly texture: string | null;
  readonly src?: string | null;
  readonly scene?: string | null;
  readonly faded?: boolean;
  /** Present if it has a `material`, a tiled texture, or a canvas or video as its texture. */
  readonly use?: TemplateUse;
}

/** The shader variants that a template's tags may need, at the start and while they fade. */
export function shaderVariantsIn(template: HTMLTemplateElement, base: string | undefined): ShaderVariant[] {
  const defaults = parametersOf(template);
  const read = (tag: Element, name: string): string | null =>
    fillIn(tag.getAttribute(name) ?? '', (parameter) => parameterIn(defaults, parameter)).trim() || null;
  const file = (tag: Element, name: string): string | null => {
    const address = read(tag, name);
    return address && !/^#|{/.test(address) && !tag.matches('[loading="lazy" i]') ? addressFrom(base, address) : null;
  };
  const isFaded = (tag: Element, opacity: string, color: string): boolean =>
    Number(read(tag, opacity) ?? 1) < 1 || (readColor(read(tag, color) ?? 'black')?.[3] ?? 1) < 1;

  return [...template.content.querySelectorAll(DRAWN)].flatMap((tag): ShaderVariant[] => {
    const src = file(tag, 'src');
    if (tag.localName === 'flat-sprite') {
      const shapes = tag.hasAttribute('shadows') ? (['sprite', 'sprite-shadow'] as const) : (['sprite'] as const);
      return shapes.map((shape) => ({ shape, texture: src }));
    }
    if (!src && tag.localName === 'gltf-model') return [];
    const solid = tag.localName === 'character-body' ? 'mannequin' : 'box';
    const shape = isFlat(read(tag, 'shape')?.toLowerCase() as ShapeName) ? 'plane' : solid;
    const [material, texture] = [read(tag, 'material'), file(tag, 'texture')];
    const hasPageTexture = read(tag, 'texture')?.startsWith('#') ?? false;
    const tiled = tag.matches('[texture][tile-size]');
    const use = material || tiled || hasPageTexture ? { material, tiled, hasPageTexture } : undefined;
    const variant = { shape, src, scene: read(tag, 'scene'), texture, use } as const;
    const tweens = [...tag.querySelectorAll(':scope > pose-tween:is([to-opacity], [to-color])')];
    const faded = isFaded(tag, 'opacity', 'color');
    const changes =
      tag.matches('[opacity*="{"]') || tweens.some((tween) => faded || isFaded(tween, 'to-opacity', 'to-color'));
    return (changes ? [false, true] : [faded]).map((each) => ({ ...variant, faded: each }));
  });
}
