import { toWorld } from '../../../math/pose.js';
import { inverse, rotate } from '../../../math/rotation.js';
import { vec3, type Point } from '../../../math/vector.js';
import type { Body } from '../../../physics/bodies/body.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import type { SceneBackend } from '../../backend/scene-backend.js';
import { selectionBounds } from '../building/bounds.js';
import { COLORS } from '../colors.js';
import type { ViewportOptions } from '../store.js';
import { boxLines, visibleLines, outlineOf, type Lines } from './outlines.js';
import { Projector } from './projector.js';

/** The most collider lines in one frame, to keep large levels fast. Zones and the selection are drawn first. */
const MAX_LINES = 20_000;
const MAX_BOXES = 300;
/** Elements that may have no visible shape. They get a pin to click on. */
const INVISIBLE = `trigger-zone, stage-light[position], stage-camera[position], prefab-spawner, scene-path, nav-link,
  particle-emitter[position]:not(prefab-copy[template] *), [hidden]`;
const PIN = { size: 6, reach: 10, max: 200 };

/** Draws colliders, zones, pins and the selection's bounding box on a canvas over the stage. */
export class DebugOverlay {
  readonly #backend: SceneBackend;
  readonly #context: CanvasRenderingContext2D | null;
  #pins: (Point & { element: SceneElement })[] = [];

  constructor(backend: SceneBackend, canvas: HTMLCanvasElement) {
    this.#backend = backend;
    this.#context = canvas.getContext('2d');
  }

  /** The element whose pin is at a point, in CSS pixels from the stage's top left corner. */
  pinAt({ x, y }: Point): SceneElement | undefined {
    return this.#pins.findLast((pin) => Math.hypot(pin.x - x, pin.y - y) < PIN.reach)?.element;
  }

  paint(selection: readonly Element[], options: ViewportOptions): void {
    const [backend, context] = [this.#backend, this.#context];
    const { width, height, panes } = backend.view;
    const pixelRatio = Math.min(devicePixelRatio, 2);
    if (!context) return;
    const size = { width: Math.round(width * pixelRatio), height: Math.round(height * pixelRatio) };
    // Assigning a size reallocates the canvas, even if it is the same.
    if (context.canvas.width !== size.width || context.canvas.height !== size.height)
      Object.assign(context.canvas, size);
    context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    this.#pins = [];
    context.clearRect(0, 0, width, height);
    for (const pane of panes) {
      const projector = new Projector(backend, pane);
      context.save();
      context.beginPath();
      context.rect(...projector.area);
      context.clip();
      if (pane !== panes[0]) context.clearRect(...projector.area);
      this.#paintBodies(context, projector, selection, options);
      context.beginPath();
      for (const element of selection.slice(-MAX_BOXES)) {
        const corners = backend.isInScene(element) ? selectionBounds(backend, element) : [];
        if (corners.length) trace(context, projector, boxLines(corners));
      }
      stroke(context, COLORS.selection, 1.5, true);
      if (options.tool) this.#paintPins(context, projector, selection, options);
      context.restore();
    }
  }

  #paintBodies(
    context: CanvasRenderingContext2D,
    projector: Projector,
    selection: readonly Element[],
    options: ViewportOptions,
  ): void {
    const backend = this.#backend;
    const { colliders, zones } = options;
    const [selected, others, sensors]: Body[][] = [[], [], []];
    for (const body of colliders || zones ? backend.bodies : []) {
      if (body.handles?.desc.sensor) sensors.push(body);
      else if (!body.owner.passive) (selection.at(-1)?.contains(body.element) ? selected : others).push(body);
    }
    let left = MAX_LINES;
    const traceAll = (bodies: readonly Body[]): void => {
      context.beginPath();
      for (const { handles, element } of bodies) {
        if (left <= 0) return;
        // The body's scale is already baked into its colliders.
        const frame = { ...backend.drawnPose(element), scale: vec3(1, 1, 1) };
        const directionToCamera = rotate(projector.directionToCamera(frame.position), inverse(frame.rotation));
        handles?.desc.shapes.forEach((shape, i) => {
          const outline = outlineOf(shape, () => backend.trianglesOf(handles.colliders[i]));
          const lines = visibleLines(outline, directionToCamera).slice(0, Math.max(0, left * 2));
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
      stroke(context, COLORS.zone, 1.25, false);
    }
    if (!colliders) return;
    traceAll(selected);
    stroke(context, COLORS.collider, 1.25, false);
    traceAll(others);
    context.globalAlpha = 0.5;
    stroke(context, COLORS.collider, 1, false);
    context.globalAlpha = 1;
  }

  #paintPins(
    context: CanvasRenderingContext2D,
    projector: Projector,
    selection: readonly Element[],
    options: ViewportOptions,
  ): void {
    const backend = this.#backend;
    for (const element of [...backend.stage.querySelectorAll(INVISIBLE)].slice(0, PIN.max)) {
      if (!backend.isInScene(element) || !element.elementRecord.active || element === projector.pane.camera) continue;
      const isZone = element.localName === 'trigger-zone';
      const at = projector.pointOf(backend.drawnPose(element).position);
      if (!at || (isZone && !options.zones)) continue;
      const { x, y } = at;
      const { size } = PIN;
      const diamond = new Path2D(`M${x} ${y - size}l${size} ${size} ${-size} ${size} ${-size} ${-size}z`);
      context.fillStyle = selection.includes(element) ? COLORS.selection : isZone ? COLORS.zone : 'white';
      Object.assign(context, { strokeStyle: COLORS.shade, lineWidth: 3 });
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

/** @param outlined - Adds a dark outline, so that the line is visible on any background. */
function stroke(context: CanvasRenderingContext2D, strokeStyle: string, lineWidth: number, outlined: boolean): void {
  if (outlined) Object.assign(context, { strokeStyle: COLORS.shade, lineWidth: lineWidth + 1.5 }).stroke();
  Object.assign(context, { strokeStyle, lineWidth }).stroke();
}
