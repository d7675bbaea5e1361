import type { PointerEventType, PointerInput, PointerState, Ray } from '../../input/devices/pointer-input.js';
import { frozen, frozenPoint, vec3, type Point, type Vector } from '../../math/vector.js';
import { addressOf } from '../files/address.js';
import type { ByteReader, ByteWriter } from '../files/bytes.js';

/** Turns an address into an element, if there is one. */
export type Finder = (address: string) => Element | null;

// The order of each list is part of the format.
const TYPES: readonly PointerEventType[] = [
  'click',
  ...(['down', 'move', 'up', 'cancel', 'over', 'out', 'enter', 'leave'] as const).map(
    (end) => `pointer${end}` as const,
  ),
];
const SWITCHES = ['isPrimary', 'shiftKey', 'ctrlKey', 'altKey', 'metaKey'] as const;
const NUMBERS = [
  ...(['pointerId', 'button', 'buttons', 'pressure', 'detail'] as const),
  ...(['clientX', 'clientY', 'screenX', 'screenY'] as const),
];
/** `new PointerEvent` throws for a field that is too large for a 32-bit float. */
const MAX_FIELD = 1e10;

/** Writes booleans as a bit field, with the first in the lowest bit. */
export function writeFlags(writer: ByteWriter, flags: readonly unknown[]): void {
  writer.varint(flags.reduce<number>((bits, flag, i) => (flag ? bits | (1 << i) : bits), 0));
}

export function readFlags(reader: ByteReader, count: number): boolean[] {
  const bits = reader.varint((1 << count) - 1, 'a set of flags');
  return Array.from({ length: count }, (_, i) => Boolean(bits & (1 << i)));
}

function writeCoordinates(writer: ByteWriter, ...places: (Point | Vector | null | undefined)[]): void {
  for (const place of places) {
    if (place) for (const part of 'z' in place ? [place.x, place.y, place.z] : [place.x, place.y]) writer.number(part);
  }
}

const readPoint = (reader: ByteReader): Point => frozenPoint(reader.number(), reader.number());
const readVector = (reader: ByteReader): Vector => frozen(vec3(reader.number(), reader.number(), reader.number()));
const readRay = (reader: ByteReader): Ray =>
  Object.freeze({ origin: readVector(reader), direction: readVector(reader) });

export function writePointer(writer: ByteWriter, stage: Element, pointer: PointerState): void {
  const { x, y, inside, down, ray, at, element, point } = pointer;
  writeFlags(writer, [inside, down, ray, at, point]);
  writeCoordinates(writer, { x, y }, ray?.origin, ray?.direction, at, point);
  writer.text(addressOf(stage, element));
}

export function readPointer(reader: ByteReader, find: Finder): PointerState {
  const [inside, down, hasRay, hasAt, hasPoint] = readFlags(reader, 5);
  return Object.freeze({
    ...readPoint(reader),
    inside,
    down,
    ray: hasRay ? readRay(reader) : null,
    at: hasAt ? readPoint(reader) : null,
    point: hasPoint ? readVector(reader) : null,
    element: find(reader.text()),
  });
}

export function writePointerEvent(writer: ByteWriter, stage: Element, input: PointerInput): void {
  const { type, target, place, init } = input;
  writer.varint(TYPES.indexOf(type));
  for (const element of [target, place.over, init.relatedTarget]) writer.text(addressOf(stage, element));
  writeCoordinates(writer, place.point, place.normal, place.at, place.ray.origin, place.ray.direction);
  writer.text(init.pointerType ?? '');
  writeFlags(
    writer,
    SWITCHES.map((name) => init[name]),
  );
  for (const name of NUMBERS) writer.number(init[name] ?? 0);
}

/**
 * Null if the target is missing, except that the end of a press then goes to the stage, as it does for a removed
 * element.
 */
export function readPointerEvent(reader: ByteReader, find: Finder): PointerInput | null {
  const type = TYPES[reader.varint(TYPES.length - 1, 'the type of a pointer event')];
  const [found, over, relatedTarget] = [reader.text(), reader.text(), reader.text()].map((address) => find(address));
  const place = { point: readVector(reader), normal: readVector(reader), at: readPoint(reader), ray: readRay(reader) };
  const init: PointerEventInit = { relatedTarget, pointerType: reader.text() };
  readFlags(reader, SWITCHES.length).forEach((on, i) => (init[SWITCHES[i]] = on));
  for (const name of NUMBERS) {
    if (Math.abs((init[name] = reader.number())) > MAX_FIELD) throw new Error(`${name} is out of range`);
  }
  const target = found ?? (type === 'pointerup' || type === 'pointercancel' ? find('.') : null);
  return target && { type, target, place: { ...place, over }, init };
}
