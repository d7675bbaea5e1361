import type { MeshStandardMaterial } from 'three';
import { meanColorOf } from '../../assets/images/mean-color.js';
import type { Renderable } from '../../render/renderable.js';

/** The colour that represents a renderable on a minimap. */
export function colorOf({ appearance: { materialParams, fittedModel } }: Renderable): string {
  const { color, recolor } = materialParams;
  const custom = materialParams.custom?.get(fittedModel.model.meshes[0].material);
  const texture = materialParams.texture ?? custom?.texture;
  const given = color ?? recolor?.values().next().value ?? (texture ? null : custom?.color);
  if (given) return given;
  const own = (fittedModel.model.meshes[0].material as Partial<MeshStandardMaterial> | null)?.color;
  return (texture && meanColorOf(texture)) ?? own?.getStyle() ?? 'white';
}
