import { LAST_UV_SET, SPECULAR_GLOSSINESS } from './gltf-materials.js';

/** The extensions that three's loader supports, and those that the kit adds. */
const SUPPORTED = new Set([
  'EXT_materials_bump',
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_diffuse_roughness',
  'KHR_materials_dispersion',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_sheen',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_volume',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  SPECULAR_GLOSSINESS,
]);

/** Metadata extensions, which do not affect rendering. */
const METADATA = new Set(['KHR_xmp', 'KHR_xmp_json_ld', 'FB_ngon_encoding']);

/** Morph target attributes that need no warning: those that three morphs or can do without, and custom ones. */
const MORPHED = /^(POSITION|NORMAL|TANGENT|COLOR_0|_.*)$/;

/** The most extension names in one message, which keeps it short even if a file lists a thousand. */
const MAX_NAMES = 8;

/** The parts of a file's JSON that say which features it needs. */
export interface Manifest {
  readonly extensionsRequired?: readonly string[];
  readonly materials?: unknown;
  readonly meshes?: readonly {
    readonly primitives?: readonly { readonly attributes?: object; readonly targets?: readonly object[] }[];
  }[];
}

/** Every value that has this key, at any depth but inside `extras`. */
function valuesAt(json: unknown, key: string): unknown[] {
  const found: unknown[] = [];
  const open = [json];
  while (open.length) {
    for (const [name, value] of Object.entries(open.pop() ?? {}) as [string, unknown][]) {
      if (name === key) found.push(value);
      if (typeof value === 'object' && name !== 'extras') open.push(value);
    }
  }
  return found;
}

/** The extensions that a file has data for. Its `extensionsUsed` may list more, or fewer. */
export function extensionsIn(manifest: Manifest): Set<string> {
  return new Set(valuesAt(manifest, 'extensions').flatMap((extensions) => Object.keys(extensions ?? {})));
}

function unsupported(names: Iterable<string>): string[] {
  const all = [...names].filter((name) => !SUPPORTED.has(name) && !METADATA.has(name)).sort();
  const more = all.splice(MAX_NAMES).length;
  return more ? [...all, `${more} more`] : all;
}

export function missingRequired({ extensionsRequired = [] }: Manifest): string[] {
  return unsupported(extensionsRequired);
}

/** Returns a warning for each unsupported feature in a file. */
export function unsupportedIn(manifest: Manifest, extensions: ReadonlySet<string>): string[] {
  const required = missingRequired(manifest);
  const optional = unsupported([...extensions].filter((name) => !manifest.extensionsRequired?.includes(name)));
  const primitives = manifest.meshes?.flatMap(({ primitives = [] }) => primitives) ?? [];
  const morphed = primitives.flatMap(({ targets = [] }) => targets.flatMap((target) => Object.keys(target)));
  const unmorphed = [...new Set(morphed)].filter((name) => !MORPHED.test(name)).slice(0, MAX_NAMES);
  const warnings: string[] = [];
  if (required.length)
    warnings.push(`it requires ${required.join(' and ')}, which the kit does not support, so it may look wrong`);
  if (optional.length)
    warnings.push(`it uses ${optional.join(' and ')}, which the kit does not support; ignoring that`);
  if (primitives.some(({ attributes = {} }) => 'JOINTS_1' in attributes))
    warnings.push(
      'it has more than four bones for a vertex (JOINTS_1), and only the first four are used; export it with four',
    );
  if (unmorphed.length) warnings.push(`its morph targets change ${unmorphed.join(' and ')}, which is ignored`);
  if (valuesAt(manifest.materials, 'texCoord').some((set) => Number(set) > LAST_UV_SET))
    warnings.push(`a texture of it uses a UV set past TEXCOORD_${LAST_UV_SET}; using TEXCOORD_0`);
  return warnings;
}
