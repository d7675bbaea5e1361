import { FileSlot } from '../../assets/cache/file-slot.js';
import { fitModel, placeFittedModel, type FittedModel } from '../../assets/geometry/model-fit.js';
import type { GltfModelData } from '../../assets/gltf/gltf.js';
import { modelFiles } from '../../assets/gltf/model-files.js';
import { attribute } from '../../core/attributes/attribute.js';
import { address, name, number, switchOr, type Parser } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import { emptyBounds, enclose } from '../../math/bounds.js';
import { toWorld } from '../../math/pose.js';
import { frozen, set, vec3, type Vector } from '../../math/vector.js';
import {
  MATERIAL_OPTIONS,
  MaterialSlot,
  materialInput,
  type MaterialInput,
} from '../../render/materials/material-slot.js';
import { RenderSystem } from '../../render/render-system.js';
import type { Appearance, MaterialParams } from '../../scene/shapes/appearance.js';
import { AnimatedModel } from '../animation/animated-model.js';
import { FileLights } from './file-lights.js';
import { matchMaterials, materialNames, recolors, type Recolors } from './recolor.js';
import { sceneOf } from './scenes.js';

const AS_AUTHORED: MaterialParams = {
  color: null,
  opacity: 1,
  texture: null,
  metalness: null,
  roughness: null,
  emissive: null,
};

/** A boolean attribute that also takes a number. As in HTML, `lights="lights"` means true. */
function strength(): Parser<number | null> {
  const amount = switchOr(number({ min: 0 }), 1, null);
  return { ...amount, parse: (input) => (/^\s*lights\s*$/i.test(formatValue(input)) ? 1 : amount.parse(input)) };
}

/**
 * A glTF file. The shapes inside it are drawn until the file arrives, and stay if it never does. Inside a body, it is
 * drawn in place of the body's own shape and gives it a collider.
 *
 * @tag gltf-model
 * @fires load - The file has arrived. It does not bubble.
 * @fires error - The file could not be loaded. It does not bubble.
 */
export class GltfModel extends AnimatedModel {
  /** A .glb or .gltf file. */
  @attribute(address('a glTF file')) accessor src: string | null = null;

  /** Scales it so that its longest side is this many metres, and centres it. */
  @attribute(number({ above: 0 })) accessor fit: number | null = null;

  /** The id of a `<stage-material>`, or pairs like "Leaves: #sway; Bark: #brick". The property also takes a three.js material. */
  @attribute(materialInput(), MATERIAL_OPTIONS) accessor material: MaterialInput | null = null;

  /** New colours for its materials by name, like "hull: tomato; glass: #8cf". `*` names all the others. */
  @attribute(recolors(), { cosmetic: true }) accessor recolor: Recolors | null = null;

  /** Which of the file's scenes to show, by name or by index from 0. Without it, the file's default. */
  @attribute(name("a scene's name or index")) accessor scene: string | null = null;

  /** Switches on the lights in the file. A number multiplies their intensity. */
  @attribute(strength(), { cosmetic: true }) accessor lights: number | null = null;

  /** Metres from the camera past which it is not drawn; 0 for no limit. */
  @attribute(number({ min: 0 }), { cosmetic: true }) accessor drawDistance = 0;

  readonly #file = new FileSlot<GltfModelData>(this, 'src', modelFiles);
  readonly #slot: MaterialSlot = new MaterialSlot(this);
  #lights: FileLights | null = null;
  #fittedModel: FittedModel | null = null;
  #materialParams = AS_AUTHORED;

  /** Whether the file has arrived. */
  get loaded(): boolean {
    this.elementRecord.host?.commitQueue.apply();
    return this.#fittedModel !== null;
  }

  /** The names of the file's animation clips. */
  get clips(): readonly string[] {
    return this.#file.value?.clips.map((clip) => clip.name) ?? [];
  }

  /** The names of the file's scenes, for `scene`. */
  get scenes(): readonly string[] {
    return this.#file.value?.scenes.map(({ name }) => name) ?? [];
  }

  /** The names of the file's materials, for `material` and `recolor`. */
  get materials(): readonly string[] {
    const fittedModel = this.loaded ? this.#fittedModel : null;
    return fittedModel ? materialNames(fittedModel.model).filter(Boolean) : [];
  }

  /** The box around it in the world, in the pose that it has now; null until it has loaded. */
  get bounds(): { readonly min: Vector; readonly max: Vector } | null {
    const fittedModel = this.loaded ? this.#fittedModel : null;
    if (!fittedModel) return null;
    const placed = placeFittedModel(fittedModel, this.sceneNode.world);
    const bounds = emptyBounds();
    const point = vec3();
    for (const points of this.animator.posedPoints() ?? fittedModel.model.meshes.map((mesh) => mesh.points)) {
      for (let i = 0; i < points.length; i += 3) {
        enclose(bounds, toWorld(placed, set(point, points[i], points[i + 1], points[i + 2]), point));
      }
    }
    return { min: frozen(bounds.min), max: frozen(bounds.max) };
  }

  /** @internal */
  get fittedModel(): FittedModel | null {
    return this.#fittedModel;
  }

  /** @internal */
  get modelPending(): boolean {
    return this.#file.pending;
  }

  /** @internal */
  get appearance(): Appearance | null {
    const { drawDistance, animator } = this;
    return (
      this.#fittedModel && {
        fittedModel: this.#fittedModel,
        materialParams: this.#materialParams,
        drawDistance,
        floor: null,
        posedCopy: animator.posedCopy,
      }
    );
  }

  protected refresh(): void {
    this.#file.point(this.src);
    const file = this.#file.value;
    const model = file && sceneOf(file, this.scene, (diagnostic) => this.elementRecord.report(diagnostic));
    const fittedModel = (this.#fittedModel = model && fitModel(model, this.fit));
    if (model?.lights.length) this.#lights ??= new FileLights(this);
    this.#lights?.show(model?.lights, fittedModel, this.lights ?? 0);
    const recolor =
      model &&
      this.recolor &&
      matchMaterials(this.recolor, model, (diagnostic) => this.elementRecord.report(diagnostic));
    if (fittedModel) this.#slot.update(fittedModel);
    const { custom } = this.#slot;
    this.#materialParams = recolor || custom ? { ...AS_AUTHORED, recolor: recolor ?? undefined, custom } : AS_AUTHORED;
    this.sceneNode.coverChildren(fittedModel !== null);
    this.elementRecord.setState('loaded', fittedModel !== null);
    this.animator.refresh(model);
    this.runtime.system(RenderSystem).set(this, this.appearance);
  }

  protected override onDisable(): void {
    super.onDisable();
    this.runtime.system(RenderSystem).set(this, null);
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#file.point(null);
    this.#slot.release();
    this.#fittedModel = null;
  }
}
