import type { Object3D } from 'three';
import type { View } from '../renderer/view.js';

/** The share of the depth buffer, from the near plane, that is given to what a first-person camera holds. */
const HELD_DEPTH = 0.02;

/**
 * Draws an object in front of the whole scene, in one camera's pane. It keeps its true place and size, so that lights,
 * shadows and other cameras treat it as any other.
 */
export function drawInFront(root: Object3D, view: View, camera: Element): void {
  root.traverse((object) => {
    object.onBeforeRender = (three) => view.pane.camera === camera && three.getContext().depthRange(0, HELD_DEPTH);
    object.onAfterRender = (three) => three.getContext().depthRange(0, 1);
  });
}
