import type { MeshStandardMaterial } from 'three';
import { meanColorOf } from '../../assets/images/mean-color.js';
import { colorOf as tintOf, toColor } from '../../render/materials/materials.js';
import type { Renderable } from '../../render/renderable.js';

/** The colour that represents a renderable on a minimap. */
export function colorOf({ appearance: { materialParams, fittedModel } }: Renderable): string {
  const { color, recolor } = materialParams;
  const { material } = fittedModel.model.meshes[0];
  const custom = materialParams.custom?.get(material);
  const texture = materialParams.texture ?? custom?.texture;
  const given = color ?? recolor?.values().next().value ?? (texture ? null : custom?.color);
  if (given) return given;
  if (texture && custom?.color)
    return toColor(meanColorOf(texture)).multiply(tintOf(material, materialParams)).getStyle();
  const own = (material as Partial<MeshStandardMaterial> | null)?.color;
  return (texture && meanColorOf(texture)) ?? own?.getStyle() ?? 'white';
}
