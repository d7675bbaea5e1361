/**
 * `setPointerCapture` throws for a synthetic pointer, on a removed element, and while the page has any pointer lock.
 */
export function canCapture({ isConnected, ownerDocument }: Element, { isTrusted }: PointerEvent): boolean {
  return isTrusted && isConnected && !ownerDocument.pointerLockElement;
}
