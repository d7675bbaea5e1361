import { css, html, type TemplateResult } from 'lit';
import type { StageStats } from '../../stage/stats.js';
import { defineElement } from '../ui/define.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import { MAX_SAMPLES, type FrameSample } from './frame-sampler.js';
import type { InspectorStore } from './store.js';

const CHART = { barWidth: 5, height: 200 };
/** Milliseconds in a frame at 60 frames a second. */
const BUDGET = 1000 / 60;
const CHART_COLORS = { total: '#465169', steps: '#7fa8ff', draw: '#ffd25e', budget: '#e9eef7' };
const SERIES: readonly (readonly [keyof FrameSample, string])[] = [
  ['total', 'Frame to frame'],
  ['steps', 'Steps'],
  ['draw', 'Drawing'],
];
const COUNTS: readonly (readonly [keyof StageStats, string])[] = [
  ['bodies', 'Bodies'],
  ['awake', 'Awake'],
  ['debris', 'Debris'],
  ['particles', 'Particles'],
  ['drawCalls', 'Draw calls'],
  ['triangles', 'Triangles'],
  ['textures', 'Textures'],
  ['pixelRatio', 'Pixel ratio'],
];

const styles = css`
  :host {
    display: contents;
  }
  canvas {
    display: block;
    width: calc(100% - 20px);
    margin: 10px;
    border-radius: 6px;
    background: var(--tool-background);
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 7px;
    margin: 10px;
    font-variant-numeric: tabular-nums;
  }
  dt {
    color: var(--tool-muted);
  }
  dd {
    margin: 0;
    text-align: right;
  }
  .swatch {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 6px;
  }
`;

function summarize(times: readonly number[]): string {
  if (!times.length) return '–';
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  return `${mean.toFixed(1)} ms, at worst ${Math.max(...times).toFixed(1)}`;
}

function drawChart(context: CanvasRenderingContext2D, samples: readonly FrameSample[]): void {
  const { width, height } = context.canvas;
  // Scale by the 90th percentile, so that one long frame does not flatten the rest.
  const typical = samples.map(({ total }) => total).sort((a, b) => a - b)[Math.floor(samples.length * 0.9)] ?? 0;
  const scale = height / Math.max(BUDGET * 2, typical * 1.25);
  const bar = (color: string, x: number, from: number, time: number): void => {
    context.fillStyle = color;
    context.fillRect(x, height - (from + time) * scale, CHART.barWidth - 1, time * scale);
  };
  context.clearRect(0, 0, width, height);
  samples.forEach(({ total, steps, draw }, i) => {
    const x = width - (samples.length - i) * CHART.barWidth;
    bar(CHART_COLORS.total, x, 0, total);
    bar(CHART_COLORS.steps, x, 0, steps);
    bar(CHART_COLORS.draw, x, steps, draw);
  });
  context.fillStyle = CHART_COLORS.budget;
  context.font = '20px system-ui, sans-serif';
  context.fillRect(0, height - BUDGET * scale, width, 1);
  context.fillText('60 a second', 8, height - BUDGET * scale - 8);
}

/** A chart of recent frame times, and the stage's statistics. */
export class FrameTimes extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, styles];

  protected override render(): TemplateResult {
    const { samples } = this.store.frames;
    const { stats } = this.store.backend.stage;
    const series = SERIES.map(
      ([key, label]) => html`
        <dt><span class="swatch" .style=${`background: ${CHART_COLORS[key]}`}></span>${label}</dt>
        <dd>${summarize(samples.map((sample) => sample[key]))}</dd>
      `,
    );
    const counts = COUNTS.map(
      ([key, label]) =>
        html`<dt>${label}</dt>
          <dd>${stats[key].toLocaleString('en')}</dd>`,
    );
    return html`
      <div class="scroller" tabindex="0">
        <canvas
          width=${MAX_SAMPLES * CHART.barWidth}
          height=${CHART.height}
          role="img"
          aria-label="The last frames. The line is at 60 frames a second."
        ></canvas>
        <dl>${series}${counts}</dl>
      </div>
    `;
  }

  protected override updated(): void {
    const context = this.renderRoot.querySelector('canvas')?.getContext('2d');
    if (context) drawChart(context, this.store.frames.samples);
  }
}

defineElement('hybrid-inspector-frames', FrameTimes);
