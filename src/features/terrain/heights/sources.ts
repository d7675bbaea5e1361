import { createNoise2D } from 'simplex-noise';
import { Random } from '../../../math/random.js';
import { clamp } from '../../../math/vector.js';
import { MIN_SIDE } from '../../../physics/rapier/workarounds/size-limits.js';
import { MAX_RESOLUTION, type HeightField, type HeightRows } from '../height-field.js';
import { Grid, type Samples } from './grid.js';

/** The least and the most cells along the longer side of a field that has no resolution of its own. */
const DEFAULT_CELLS = { min: 64, max: 512 };
const OCTAVES = 5;
/** In simplex noise's own units, about how far apart its peaks are. */
const PEAK_SPACING = 1.4;
/** How strong each octave is beside the last, at a `ruggedness` of 1. */
const MAX_PERSISTENCE = 0.6;

type Layout = Pick<Grid, 'columns' | 'rows' | 'width' | 'depth'>;

function samplesOf(rows: HeightRows): Samples {
  const values = new Float64Array(rows.length * rows[0].length);
  rows.forEach((row, i) => values.set(row, i * row.length));
  return { across: rows[0].length, down: rows.length, values };
}

function layoutOf({ size, resolution }: HeightField, samples: Samples | null): Layout {
  const [width, depth] = [Math.max(size.x, MIN_SIDE), Math.max(size.z, MIN_SIDE)];
  const longer = Math.max(width, depth);
  if (samples && !resolution) {
    const [columns, rows] = [samples.across, samples.down].map((count) => Math.min(count - 1, MAX_RESOLUTION));
    return { columns, rows, width, depth };
  }
  const cells = resolution ?? clamp(Math.ceil(longer), DEFAULT_CELLS.min, DEFAULT_CELLS.max);
  const [columns, rows] = [width, depth].map((side) => Math.max(1, Math.round((cells * side) / longer)));
  return { columns, rows, width, depth };
}

/** A Catmull-Rom curve through `count` values that are `step` apart. It stays between its two nearest, so plateaus stay flat. */
function curveAt(values: ArrayLike<number>, first: number, step: number, count: number, place: number): number {
  const i = Math.floor(place);
  const t = place - i;
  const b = values[first + i * step];
  if (!t) return b;
  const c = values[first + (i + 1) * step];
  const a = i > 0 ? values[first + (i - 1) * step] : 2 * b - c;
  const d = i + 2 < count ? values[first + (i + 2) * step] : 2 * c - b;
  const value = b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
  return clamp(value, Math.min(b, c), Math.max(b, c));
}

function resample({ across, down, values }: Samples, { columns, rows }: Layout, top: number, out: Float32Array): void {
  const line = new Float64Array(across);
  for (let row = 0, at = 0; row <= rows; row++) {
    for (let i = 0; i < across; i++) line[i] = curveAt(values, i, across, down, (row * (down - 1)) / rows);
    for (let column = 0; column <= columns; column++)
      out[at++] = top * curveAt(line, 0, 1, across, (column * (across - 1)) / columns);
  }
}

/** The hills depend on the place in metres, so another `resolution` shows the same ones. */
function fillWithHills(
  field: HeightField,
  seed: number,
  { columns, rows, width, depth }: Layout,
  out: Float32Array,
): void {
  const random = new Random(seed);
  const noise = createNoise2D(() => random.next());
  const frequency = PEAK_SPACING / (field.hillSize ?? Math.max(width, depth) / 2);
  const [top, persistence] = [field.size.y, field.ruggedness * MAX_PERSISTENCE];
  // Simplex noise is 0 at its origin, whatever the seed.
  const offsets = Array.from({ length: 2 * OCTAVES }, () => random.between(0, 256));
  for (let row = 0, at = 0; row <= rows; row++) {
    const z = (row / rows - 0.5) * depth * frequency;
    for (let column = 0; column <= columns; column++) {
      const x = (column / columns - 0.5) * width * frequency;
      let sum = 0;
      let total = 0;
      for (let octave = 0, weight = 1; octave < OCTAVES && weight; octave++, weight *= persistence) {
        sum += weight * noise(x * (1 << octave) + offsets[2 * octave], z * (1 << octave) + offsets[2 * octave + 1]);
        total += weight;
      }
      out[at++] = top * clamp(0.5 + sum / total / 2, 0, 1);
    }
  }
}

/** A field's heights before any road has levelled them. */
export function naturalGridOf(field: HeightField, heightMap: Samples | null): Grid {
  const samples = field.heights ? samplesOf(field.heights) : heightMap;
  const layout = layoutOf(field, samples);
  const heights = new Float32Array((layout.columns + 1) * (layout.rows + 1));
  if (samples) resample(samples, layout, field.size.y, heights);
  else if (field.noise !== null) fillWithHills(field, field.noise, layout, heights);
  return new Grid(layout, heights);
}
