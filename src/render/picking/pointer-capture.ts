/** Capturing throws for a pointer that a script made up, on an element that a handler has removed, and under any lock in the page. */
export function canCapture({ isConnected, ownerDocument }: Element, { isTrusted }: PointerEvent): boolean {
  return isTrusted && isConnected && !ownerDocument.pointerLockElement;
}
