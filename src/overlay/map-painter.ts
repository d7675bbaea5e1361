import type { MeshStandardMaterial } from 'three';
import { cornersOf, isEmpty } from '../math/bounds.js';
import { rotate } from '../math/rotation.js';
import { NOSE, add, type Point } from '../math/vector.js';
import type { Runtime } from '../core/runtime.js';
import { Framing } from '../render/framing.js';
import type { Look } from '../render/look.js';
import { Looks } from '../render/looks.js';
import type { SceneNode } from '../scene/node.js';
import { Planes, type Plane } from '../scene/planes.js';
import { Transforms } from '../scene/transforms.js';
import { footprintOf, type Footprint } from './footprint.js';

/** With no `range`: the map shows this much more than the scene's things, and at least this many metres each way. */
const AUTO_RANGE = { margin: 1.6, least: 6 };
/** In CSS pixels. Anything smaller than a dot is drawn as one. */
const DOT_RADIUS = 2;
const ARROW_LENGTH = 7;
const OUTLINE = 'rgb(20 26 38 / 55%)';

export interface MapSettings {
  /** What stays in the middle. */
  readonly centre: SceneNode | null;
  readonly range: number | null;
  shows(element: Element): boolean;
}

function colorOf({ appearance: { paint, form } }: Look): string {
  const own = (form.model.meshes[0].material as Partial<MeshStandardMaterial> | null)?.color;
  return paint.color ?? [...(paint.recolor?.values() ?? [])].at(0) ?? own?.getStyle() ?? 'white';
}

/** The middle of the map and the metres from there to its nearer edge. */
function areaOf(runtime: Runtime, plane: Plane, { centre, range }: MapSettings): { middle: Point; reach: number } {
  const { content, subjects } = runtime.system(Framing);
  const points = isEmpty(content) ? [{ x: 0, y: 0 }] : cornersOf(content).map((corner) => plane.pointOf(corner));
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  if (centre)
    return {
      middle: plane.pointOf(centre.world.position),
      reach: range ?? Math.max(AUTO_RANGE.least, right - left, bottom - top),
    };
  if (range) return { middle: { x: 0, y: 0 }, reach: range };
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  let reach = Math.max(AUTO_RANGE.least, (Math.max(right - left, bottom - top) / 2) * AUTO_RANGE.margin);
  for (const node of subjects) {
    const { x, y } = plane.pointOf(node.world.position);
    reach = Math.max(reach, Math.abs(x - middle.x) + 2, Math.abs(y - middle.y) + 2);
  }
  return { middle, reach };
}

/** Paints the footprints of all that is drawn, lowest first, on a context that is `width` by `height` CSS pixels. */
export function paintMap(
  runtime: Runtime,
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
  settings: MapSettings,
): void {
  const plane = runtime.system(Planes).first;
  const { alpha } = runtime.system(Transforms);
  const { middle, reach } = areaOf(runtime, plane, settings);
  const scale = Math.min(width, height) / 2 / reach;
  const onMap = ({ x, y }: Point): Point => ({
    x: width / 2 + (x - middle.x) * scale,
    y: height / 2 + (y - middle.y) * scale,
  });
  const trace = (outline: readonly Point[]): void => {
    context.beginPath();
    for (const { x, y } of outline) context.lineTo(x, y);
    context.closePath();
  };

  const marks: (Footprint & { look: Look })[] = [];
  for (const look of runtime.system(Looks).all.values()) {
    const { x, y } = onMap(plane.pointOf(look.sphere.center));
    const radius = look.sphere.radius * scale;
    if (!look.visible || x < -radius || y < -radius || x > width + radius || y > height + radius) continue;
    if (look.appearance.floor || settings.shows(look.element)) marks.push({ ...footprintOf(look, plane, alpha), look });
  }
  marks.sort((a, b) => Number(!a.look.appearance.floor) - Number(!b.look.appearance.floor) || a.height - b.height);
  context.strokeStyle = OUTLINE;
  context.lineJoin = 'round';
  context.lineWidth = 2;
  for (const { outline, look } of marks) {
    trace(outline.map(onMap));
    if (look.sphere.radius * scale < DOT_RADIUS) {
      const { x, y } = onMap(plane.pointOf(look.sphere.center));
      context.beginPath();
      context.arc(x, y, DOT_RADIUS, 0, 2 * Math.PI);
    }
    context.fillStyle = colorOf(look);
    context.globalAlpha = Math.max(look.appearance.paint.opacity, 0.3);
    // The fill covers the inner half of the line, so small things keep their colour.
    if (!look.appearance.floor) context.stroke();
    context.fill();
  }

  context.globalAlpha = 1;
  context.fillStyle = 'white';
  for (const { world, visible } of runtime.system(Framing).subjects) {
    const from = onMap(plane.pointOf(world.position));
    const nose = onMap(plane.pointOf(add(world.position, rotate(NOSE, world.rotation))));
    const [x, y] = [(nose.x - from.x) / scale, (nose.y - from.y) / scale];
    const at = (ahead: number, aside: number): Point => ({
      x: from.x + (x * ahead - y * aside) * ARROW_LENGTH,
      y: from.y + (y * ahead + x * aside) * ARROW_LENGTH,
    });
    trace([at(1.6, 0), at(0.9, 0.45), at(0.9, -0.45)]);
    if (!visible) continue;
    context.stroke();
    context.fill();
  }
}
