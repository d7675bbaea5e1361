import { NearestFilter, NoColorSpace, Texture } from 'three';

const variants = new WeakMap<Texture, Map<string, Texture>>();

/**
 * A texture's image, read in another way. It is freed with the original.
 * @param linear - The image holds data and not sRGB colours.
 */
export function variantOf(texture: Texture, linear: boolean, pixelated: boolean): Texture {
  if (!linear && !pixelated) return texture;
  const known = variants.get(texture) ?? new Map<string, Texture>();
  const key = `${linear} ${pixelated}`;
  let variant = known.get(key);
  if (variant) return variant;
  variants.set(texture, known.set(key, (variant = texture.clone())));
  // Of the textures that share a source, three uploads a changed canvas to only one.
  variant.source = new Texture(texture.image).source;
  variant.needsUpdate = true;
  variant.onUpdate = texture.onUpdate;
  if (linear) variant.colorSpace = NoColorSpace;
  if (pixelated) {
    variant.magFilter = NearestFilter;
    // Anisotropic filtering blurs a magnified texture on many GPUs.
    variant.anisotropy = 1;
  }
  texture.addEventListener('dispose', variant.dispose.bind(variant));
  return variant;
}

/** Has a texture and its variants uploaded again when they are next drawn. */
export function markChanged(texture: Texture): void {
  for (const each of [texture, ...(variants.get(texture)?.values() ?? [])]) each.needsUpdate = true;
}
