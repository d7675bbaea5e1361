import { toValue, type Value } from './value.js';

/** What `event` means in an expression: the plain data of its detail, or where a pointer hit the scene. */
export function detailOf(event: Event): Value {
  const { detail, point, normal } = event as { detail?: unknown; point?: unknown; normal?: unknown };
  const data = point ? { point, normal } : detail;
  const whole = toValue(data);
  if (whole !== undefined || typeof data !== 'object' || !data) return whole ?? null;
  return Object.freeze(Object.fromEntries(Object.entries(data).map(([key, part]) => [key, toValue(part) ?? null])));
}

/** The element that caused an event, if its detail has an `other`. */
export function otherOf(detail: Value): Element | null {
  const other = detail instanceof Element ? null : (detail as { other?: unknown } | null)?.other;
  return other instanceof Element ? other : null;
}
