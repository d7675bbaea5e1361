import { tagOf } from '../../core/diagnostics/problems.js';
import { resolve } from '../../core/elements/references.js';
import { pose, toWorld } from '../../math/pose.js';
import { rotate } from '../../math/rotation.js';
import {
  add,
  addScaled,
  copy,
  distance,
  length,
  lerp,
  normalized,
  scaled,
  UP,
  type Vector,
} from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { BodyJoint } from '../bodies/body-joint.js';
import type { JointSystem } from '../bodies/joint-system.js';
import type { MeshLine } from './mesh-line.js';
import { Link, styleOf, type RibbonMesh } from './ribbon-mesh.js';

export type Joints = ReturnType<JointSystem['save']>['joints'];

const MAX_POINTS = 10_000;
/** The segments of a span that hangs down. */
const SAG_SEGMENTS = 16;

const drawn = pose();

/** How far the middle of a rope hangs down: as a parabola while it is nearly taut, and folded in two at most. */
function sagOf(span: number, ropeLength: number): number {
  const slack = Math.max(0, ropeLength - span);
  return Math.sqrt((3 * span * slack) / 8 + (slack * slack) / 4);
}

/** One `<mesh-line>`, with the elements that it names. */
export class Line {
  readonly element: MeshLine;
  /** The nodes whose movement changes it. */
  nodes: SceneNode[] = [];
  #from: SceneElement | null = null;
  #to: SceneElement | null = null;
  #joint: BodyJoint | null = null;
  /** The references that have matched. One whose element then leaves is normal play, and is not reported. */
  readonly #found = new Set<string>();

  constructor(element: MeshLine) {
    this.element = element;
  }

  /** Looks up its references again, and returns whether any now means another element. */
  resolve(): boolean {
    const [from, to, joint] = [this.#from, this.#to, this.#joint];
    this.#from = this.#find('from', SceneElement, 'an element with a position');
    this.#to = this.#find('to', SceneElement, 'an element with a position');
    this.#joint = this.#find('joint', BodyJoint, 'a <body-joint>');
    if ((this.element.points?.length ?? 0) > MAX_POINTS) {
      const text = `a line has at most ${MAX_POINTS.toLocaleString('en')} points; leaving out the rest.`;
      this.element.elementRecord.report({ attribute: 'points', text });
    }
    return from !== this.#from || to !== this.#to || joint !== this.#joint;
  }

  /** Adds it to one of the meshes, as it is drawn at `alpha`. */
  write(solid: RibbonMesh, blended: RibbonMesh, alpha: number, joints: Joints | undefined): void {
    const { element } = this;
    const { sceneNode } = element;
    this.nodes = [sceneNode];
    if (!sceneNode.visible || sceneNode.covered) return;
    const points = element.joint ? this.#alongJoint(alpha, joints) : this.#sagging(this.#path(alpha), element.sag);
    const style = styleOf(element, false);
    const [mesh, link] = style.colors.every((color) => color[3] === 1) ? [solid, Link.Round] : [blended, Link.Mitred];
    const facing = element.flat ? rotate(UP, sceneNode.drawn(alpha, drawn).rotation) : null;
    let total = 0;
    const along = points.map((point, i) => (total += i ? distance(point, points[i - 1]) : 0));
    points.forEach((point, i) => {
      // A point that is repeated has no direction.
      if (!total || along[i + 1] === along[i]) return;
      mesh.add(point, along[i] < total ? link : Link.None, style, along[i] / total, facing);
    });
  }

  #path(alpha: number): Vector[] {
    const { sceneNode, from, to } = this.element;
    if ((from && !this.#from) || (to && !this.#to)) return [];
    const frame = sceneNode.drawn(alpha, drawn);
    const points = (this.element.points ?? []).slice(0, MAX_POINTS).map((point) => toWorld(frame, point));
    if (!points.length && !(from && to)) points.push(copy(frame.position));
    if (this.#from) points.unshift(copy(this.#follow(this.#from.sceneNode, alpha).position));
    if (this.#to) points.push(copy(this.#follow(this.#to.sceneNode, alpha).position));
    return points;
  }

  #alongJoint(alpha: number, joints: Joints | undefined): Vector[] {
    const joint = this.#joint && joints?.get(this.#joint);
    if (!joint?.built) return [];
    const { plan, frames } = joint;
    const ends = (['own', 'other'] as const).map((side) => {
      const [body, { anchor }] = [plan[side], frames[side]];
      const frame = body && this.#follow(body.node, alpha);
      return frame ? add(frame.position, rotate(anchor, frame.rotation)) : anchor;
    });
    const ropeLength = plan.layout.type === 'rope' ? (plan.tuning.length ?? plan.tuning.limits?.max ?? frames.span) : 0;
    return this.#sagging(ends, this.element.sag + sagOf(distance(ends[0], ends[1]), ropeLength));
  }

  #sagging(points: Vector[], sag: number): Vector[] {
    if (!sag) return points;
    const { gravity } = this.element.runtime.stage;
    const down = length(gravity) ? normalized(gravity) : scaled(UP, -1);
    return points.flatMap((point, i) => {
      if (!i) return point;
      return Array.from({ length: SAG_SEGMENTS }, (_, step) => {
        const share = (step + 1) / SAG_SEGMENTS;
        return addScaled(lerp(points[i - 1], point, share), down, 4 * sag * share * (1 - share));
      });
    });
  }

  #follow(node: SceneNode, alpha: number): typeof drawn {
    this.nodes.push(node);
    return node.drawn(alpha, drawn);
  }

  #find<T extends SceneElement | BodyJoint>(
    attribute: 'from' | 'to' | 'joint',
    type: abstract new () => T,
    expected: string,
  ): T | null {
    const { element } = this;
    const value = element[attribute];
    if (!value) return null;
    const found = this.#found.has(value) ? resolve(element, value) : element.find(attribute, value);
    if (!found) return null;
    this.#found.add(value);
    if (found instanceof type) return found.elementRecord.active ? found : null;
    element.elementRecord.report({ attribute, value, text: `expected ${expected}, and not ${tagOf(found)}.` });
    return null;
  }
}
