import type { Frustum, Sphere } from 'three';
import type { Vector } from '../../math/vector.js';

/** Numbers per row: the centre, the radius and the draw distance. */
const ROW = 5;
const PLANES = 6;

/** The result of testing a sphere against the frustum and its draw distance. */
export enum CullResult {
  InView,
  OutOfView,
  TooFar,
}

/** An object that has a bounding sphere. */
export interface Bounded {
  /** The sphere's row in `BoundingSpheres`, which maintains it; -1 if it has none. */
  row: number;
}

/** The bounding spheres of all renderables, in one typed array, so that thousands can be culled quickly. */
export class BoundingSpheres<Owner extends Bounded> {
  readonly #owners: Owner[] = [];
  /** The last `CullResult` of each row. */
  readonly #results: CullResult[] = [];
  #rows = new Float64Array(ROW * 16);
  /** Each frustum plane's normal and constant, then the camera's position. */
  readonly #view = new Float64Array(PLANES * 4 + 3);

  add(owner: Owner): void {
    owner.row = this.#owners.push(owner) - 1;
    this.#results.push(CullResult.InView);
    if (this.#owners.length * ROW <= this.#rows.length) return;
    const rows = new Float64Array(this.#rows.length * 2);
    rows.set(this.#rows);
    this.#rows = rows;
  }

  delete(owner: Owner): void {
    const last = this.#owners.length - 1;
    const { row } = owner;
    this.#rows.copyWithin(row * ROW, last * ROW, (last + 1) * ROW);
    this.#results[row] = this.#results[last];
    (this.#owners[row] = this.#owners[last]).row = row;
    this.#owners.length = this.#results.length = last;
    owner.row = -1;
  }

  /** @param drawDistance - 0 for no limit. */
  set({ row }: Owner, centre: Vector, radius: number, drawDistance: number): void {
    const rows = this.#rows;
    const at = row * ROW;
    rows[at] = centre.x;
    rows[at + 1] = centre.y;
    rows[at + 2] = centre.z;
    rows[at + 3] = radius;
    rows[at + 4] = drawDistance;
  }

  /** Changes a sphere. `centre` is read from its first three numbers. */
  move({ row }: Owner, centre: Float64Array, radius: number): void {
    for (let i = 0; i < 3; i++) this.#rows[row * ROW + i] = centre[i];
    this.#rows[row * ROW + 3] = radius;
  }

  get({ row }: Owner, out: Sphere): Sphere {
    out.center.fromArray(this.#rows, row * ROW);
    out.radius = this.#rows[row * ROW + 3];
    return out;
  }

  /** Sets the frustum, and calls `onChange` for each sphere whose result has changed. */
  setFrustum(frustum: Frustum, eye: Vector, onChange: (owner: Owner) => void): void {
    for (const [i, { normal, constant }] of frustum.planes.entries()) {
      normal.toArray(this.#view, i * 4);
      this.#view[i * 4 + 3] = constant;
    }
    this.#view.set([eye.x, eye.y, eye.z], PLANES * 4);
    const results = this.#results;
    for (let row = 0; row < results.length; row++) if (this.#test(row) !== results[row]) onChange(this.#owners[row]);
  }

  /** Tests one sphere against the current frustum, and stores the result. */
  cull({ row }: Owner): CullResult {
    return (this.#results[row] = this.#test(row));
  }

  #test(row: number): CullResult {
    const rows = this.#rows;
    const view = this.#view;
    const x = rows[row * ROW];
    const y = rows[row * ROW + 1];
    const z = rows[row * ROW + 2];
    const radius = rows[row * ROW + 3];
    const drawDistance = rows[row * ROW + 4];
    if (drawDistance) {
      const dx = x - view[PLANES * 4];
      const dy = y - view[PLANES * 4 + 1];
      const dz = z - view[PLANES * 4 + 2];
      if (dx * dx + dy * dy + dz * dz > drawDistance * drawDistance) return CullResult.TooFar;
    }
    for (let at = 0; at < PLANES * 4; at += 4)
      if (view[at] * x + view[at + 1] * y + view[at + 2] * z + view[at + 3] < -radius) return CullResult.OutOfView;
    return CullResult.InView;
  }
}
