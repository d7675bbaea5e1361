import type { GltfModelData } from '../../assets/gltf/gltf.js';
import type { Diagnostic } from '../../core/diagnostics/problems.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';

/** The file's scene with this name or index. If none is given or none matches, the default scene. */
export function sceneOf(
  file: GltfModelData,
  wanted: string | null,
  report: (diagnostic: Diagnostic) => void,
): GltfModelData {
  if (wanted === null) return file;
  const { scenes } = file;
  const scene =
    scenes.find(({ name }) => name === wanted) ??
    scenes.find(({ name }) => name.trim().toLowerCase() === wanted.toLowerCase()) ??
    scenes.find((_, i) => String(i) === wanted);
  if (scene?.model) return scene.model;
  const names = scenes.map(({ name }) => name);
  const listed = names.map((name, i) => (name ? `"${name}"` : i)).join(', ');
  const cause = scene
    ? 'that scene has no meshes'
    : `the file has no such scene${didYouMean(wanted, names)}; it has ${listed}`;
  report({ attribute: 'scene', value: wanted, text: `${cause}. Showing its default scene.` });
  return file;
}
