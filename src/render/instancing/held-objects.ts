import type { Object3D, WebGLRenderer } from 'three';
import type { View } from '../renderer/view.js';

/** The share of the depth buffer, from the near plane, that is given to what a first-person camera holds. */
const HELD_DEPTH = 0.02;

/** For each held object, whether the pane being drawn is its camera's. */
const inFront = new WeakMap<Object3D, () => boolean>();

/** Sets the depth range for drawing an object or, with none, resets it. */
export function setDepthRange(three: WebGLRenderer, object?: Object3D): void {
  three.getContext().depthRange(0, object && inFront.get(object)?.() ? HELD_DEPTH : 1);
}

/**
 * Draws an object in front of the whole scene, in one camera's pane. It keeps its true place and size, so that lights,
 * shadows and other cameras treat it as any other.
 */
export function drawInFront(root: Object3D, view: View, camera: Element): void {
  root.traverse((object) => {
    inFront.set(object, () => view.pane.camera === camera);
    object.onBeforeRender = (three) => setDepthRange(three, object);
    object.onAfterRender = (three) => setDepthRange(three);
  });
}
