import type { StageStats } from '../../stage/stats.js';
import { make, update } from '../editing/make.js';
import type { SceneBackend } from '../backend/scene-backend.js';

const CHART = { frames: 120, bar: 5, height: 200 };
/** Milliseconds in a frame at 60 a second. */
const BUDGET = 1000 / 60;
const COLORS = { whole: '#465169', steps: '#7fa8ff', draw: '#ffd25e', rule: '#e9eef7' };
const SERIES = { whole: 'Frame to frame', steps: 'Steps', draw: 'Drawing' };
const COUNTS: Partial<Record<keyof StageStats, string>> = {
  bodies: 'Bodies',
  awake: 'Awake',
  debris: 'Debris',
  particles: 'Particles',
  drawCalls: 'Draw calls',
  triangles: 'Triangles',
  textures: 'Textures',
  pixelRatio: 'Pixel ratio',
};

/** In milliseconds. */
type Sample = Record<keyof typeof SERIES, number>;

/** A chart of the last frames, and the stage's counts. */
export class FrameTimes {
  readonly box: HTMLElement;
  readonly #backend: SceneBackend;
  readonly #chart = make('canvas', 'chart', { width: CHART.frames * CHART.bar, height: CHART.height });
  readonly #values = new Map<string, HTMLElement>();
  #samples: Sample[] = [];
  #last: { time: number; tick: number } | null = null;

  constructor(backend: SceneBackend) {
    this.#backend = backend;
    Object.assign(this.#chart, { role: 'img', ariaLabel: 'The last frames. The line is at 60 frames a second.' });
    const rows = Object.entries({ ...SERIES, ...COUNTS }).flatMap(([key, name]) => {
      const [term, value] = [make('dt', key in SERIES ? 'series' : '', {}, name), make('dd')];
      if (key in SERIES) term.style.setProperty('--hue', COLORS[key as keyof Sample]);
      this.#values.set(key, value);
      return [term, value];
    });
    this.box = make('div', 'scroller', { tabIndex: 0 }, this.#chart, make('dl', 'counts', {}, ...rows));
  }

  /** Call it after each frame. Counting costs time, so nothing is kept while the chart is not shown. */
  note(shown: boolean): void {
    const { stage } = this.#backend;
    const last = this.#last;
    const now = (this.#last = shown ? { time: performance.now(), tick: stage.tick } : null);
    if (!last || !now) return;
    const { stepMs, drawMs } = stage.stats;
    const sample = { whole: now.time - last.time, steps: stepMs * Math.max(0, now.tick - last.tick), draw: drawMs };
    this.#samples = [...this.#samples.slice(1 - CHART.frames), sample];
  }

  refresh(): void {
    const { stats } = this.#backend.stage;
    const samples = this.#samples;
    for (const [key, cell] of this.#values) {
      const times = key in SERIES ? samples.map((sample) => sample[key as keyof Sample]) : null;
      const mean = times?.length ? times.reduce((sum, time) => sum + time) / times.length : 0;
      const timing = times?.length ? `${mean.toFixed(1)} ms, at worst ${Math.max(...times).toFixed(1)}` : '–';
      update(cell, { textContent: times ? timing : stats[key as keyof StageStats].toLocaleString('en') });
    }
    this.#paint();
  }

  #paint(): void {
    const context = this.#chart.getContext('2d');
    if (!context) return;
    const { width, height } = this.#chart;
    const samples = this.#samples;
    // One long frame must not flatten the rest.
    const usual = samples.map(({ whole }) => whole).sort((a, b) => a - b)[Math.floor(samples.length * 0.9)] ?? 0;
    const scale = height / Math.max(BUDGET * 2, usual * 1.25);
    const bar = (fillStyle: string, x: number, from: number, time: number): void =>
      Object.assign(context, { fillStyle }).fillRect(x, height - (from + time) * scale, CHART.bar - 1, time * scale);
    context.clearRect(0, 0, width, height);
    samples.forEach(({ whole, steps, draw }, i) => {
      const x = width - (samples.length - i) * CHART.bar;
      bar(COLORS.whole, x, 0, whole);
      bar(COLORS.steps, x, 0, steps);
      bar(COLORS.draw, x, steps, draw);
    });
    Object.assign(context, { fillStyle: COLORS.rule, font: '20px system-ui, sans-serif' });
    context.fillRect(0, height - BUDGET * scale, width, 1);
    context.fillText('60 a second', 8, height - BUDGET * scale - 8);
  }
}
