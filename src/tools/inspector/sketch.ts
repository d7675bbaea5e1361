import { toWorld } from '../../math/pose.js';
import { inverse, rotate } from '../../math/rotation.js';
import { vec3, type Point } from '../../math/vector.js';
import type { Body } from '../../physics/body.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { make, update } from '../editing/make.js';
import type { SceneProbe } from '../scene-probe.js';
import { extentOf } from './extent.js';
import { boxLines, linesSeen, outlineOf, type Lines } from './outlines.js';
import { Projector } from './projector.js';

export const HUES = { collider: '#3fe081', zone: '#33d1ff', selection: '#ffd25e', shade: '#10141ecc' };
/** Of colliders in one picture, so that a large level stays quick. Zones and the selection come first. */
const MOST_LINES = 20_000;
/** What may have nothing to click on, and so gets a pin. */
const UNSEEN = 'trigger-zone, stage-light[position], stage-camera[position], prefab-spawner, [hidden]';
const PIN = { size: 6, reach: 10, most: 200 };

/** Draws over the picture: colliders, zones, pins and the box around the selection. */
export class Sketch {
  readonly canvas = make('canvas', 'sketch');
  readonly shows = { colliders: true, zones: true };
  readonly #probe: SceneProbe;
  readonly #context = this.canvas.getContext('2d');
  #pins: (Point & { element: SceneElement })[] = [];

  constructor(probe: SceneProbe) {
    this.#probe = probe;
  }

  /** The element whose pin is at a point of the stage. */
  pinAt({ x, y }: Point): SceneElement | undefined {
    return this.#pins.findLast((pin) => Math.hypot(pin.x - x, pin.y - y) < PIN.reach)?.element;
  }

  paint(selection: Element | null, pinned: boolean): void {
    const [probe, context] = [this.#probe, this.#context];
    const { width, height, panes } = probe.view;
    const sharpness = Math.min(devicePixelRatio, 2);
    if (!context) return;
    update(this.canvas, { width: Math.round(width * sharpness), height: Math.round(height * sharpness) });
    context.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    this.#pins = [];
    context.clearRect(0, 0, width, height);
    for (const pane of panes) {
      const projector = new Projector(probe, pane);
      context.save();
      context.beginPath();
      context.rect(...projector.area);
      context.clip();
      if (pane !== panes[0]) context.clearRect(...projector.area);
      this.#paintBodies(context, projector, selection);
      if (probe.isPlaced(selection)) {
        const corners = extentOf(probe, selection);
        context.beginPath();
        if (corners.length) trace(context, projector, boxLines(corners));
        stroke(context, HUES.selection, 1.5, true);
      }
      if (pinned) this.#paintPins(context, projector, selection);
      context.restore();
    }
  }

  #paintBodies(context: CanvasRenderingContext2D, projector: Projector, selection: Element | null): void {
    const probe = this.#probe;
    const { colliders, zones } = this.shows;
    const [chosen, others, sensors]: Body[][] = [[], [], []];
    for (const body of colliders || zones ? probe.bodies : []) {
      if (body.built?.plan.sensor) sensors.push(body);
      else if (!body.role.passive) (selection?.contains(body.element) ? chosen : others).push(body);
    }
    let left = MOST_LINES;
    const traceAll = (bodies: readonly Body[]): void => {
      context.beginPath();
      for (const { built, element } of bodies) {
        if (left <= 0) return;
        // A collider has its body's scale in it already.
        const frame = { ...probe.drawnPose(element), scale: vec3(1, 1, 1) };
        const towardEye = rotate(projector.towardEye(frame.position), inverse(frame.rotation));
        built?.plan.solids.forEach((solid, i) => {
          const outline = outlineOf(solid, () => probe.trianglesOf(built.colliders[i]));
          const lines = linesSeen(outline, towardEye).slice(0, Math.max(0, left * 2));
          left -= lines.length / 2;
          trace(
            context,
            projector,
            lines.map((point) => toWorld(frame, point)),
          );
        });
      }
    };
    if (zones) {
      traceAll(sensors);
      stroke(context, HUES.zone, 1.25, false);
    }
    if (!colliders) return;
    traceAll(chosen);
    stroke(context, HUES.collider, 1.25, false);
    traceAll(others);
    context.globalAlpha = 0.5;
    stroke(context, HUES.collider, 1, false);
    context.globalAlpha = 1;
  }

  #paintPins(context: CanvasRenderingContext2D, projector: Projector, selection: Element | null): void {
    const probe = this.#probe;
    for (const element of [...probe.stage.querySelectorAll(UNSEEN)].slice(0, PIN.most)) {
      if (!probe.isPlaced(element) || !element.member.active || element === projector.pane.camera) continue;
      const isZone = element.localName === 'trigger-zone';
      const at = projector.pointOf(probe.drawnPose(element).position);
      if (!at || (isZone && !this.shows.zones)) continue;
      const { x, y } = at;
      const { size } = PIN;
      const diamond = new Path2D(`M${x} ${y - size}l${size} ${size} ${-size} ${size} ${-size} ${-size}z`);
      context.fillStyle = element === selection ? HUES.selection : isZone ? HUES.zone : 'white';
      Object.assign(context, { strokeStyle: HUES.shade, lineWidth: 3 });
      context.stroke(diamond);
      context.fill(diamond);
      this.#pins.push({ x, y, element });
    }
  }
}

function trace(context: CanvasRenderingContext2D, projector: Projector, lines: Lines): void {
  for (let i = 0; i < lines.length; i += 2) {
    const line = projector.lineOf(lines[i], lines[i + 1]);
    if (!line) continue;
    context.moveTo(line[0].x, line[0].y);
    context.lineTo(line[1].x, line[1].y);
  }
}

/** @param edged - With a dark edge, to be seen on any ground. */
function stroke(context: CanvasRenderingContext2D, strokeStyle: string, lineWidth: number, edged: boolean): void {
  if (edged) Object.assign(context, { strokeStyle: HUES.shade, lineWidth: lineWidth + 1.5 }).stroke();
  Object.assign(context, { strokeStyle, lineWidth }).stroke();
}
