import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { nextTask, stageOf } from '../support/page.js';
import { pixelAt } from '../support/pixels.js';
import { frontOn, hueOf } from './scenes.js';

const EIGHT = ['tomato', 'gold', 'peru', 'limegreen', 'teal', 'dodgerblue', 'orchid', 'gray'];

describe('batches', () => {
  for (const tag of ['mesh-shape', 'rigid-body']) {
    it(`draw 500 <${tag}> boxes in 8 colours and many sizes, with shadows, in a few calls`, async () => {
      const boxes = Array.from({ length: 500 }, (_, i) => {
        const place = `${(i % 25) * 2} 1 ${Math.floor(i / 25) * 2}`;
        return `<${tag} color="${EIGHT[i % 8]}" size="${1 + i / 1000}" position="${place}"></${tag}>`;
      });
      const stage = await stageOf(`<ground-plane></ground-plane>${boxes.join('')}`);
      stage.step();
      stage.draw();
      // The sky, the ground, the boxes and their shadows.
      expect(stage.stats.drawCalls).to.equal(4);
    });
  }

  it('draw a shape that was moved, turned, scaled or mirrored as one that started that way', async () => {
    const stage = await frontOn('<mesh-shape shape="cone" size="1 2 3" color="red"></mesh-shape>');
    const shape = stage.lastElementChild;
    for (const pose of [
      { position: '1 -0.5 0', rotation: '20 50 70', scale: '1.5 0.7 1' },
      { position: '-2 1 0', rotation: '80 10 -30', scale: '1 -1 1' },
      { position: '0 1 0', rotation: '0 0 45', scale: '-1 -1 1' },
      { position: '5.8 0 0', rotation: '0 0 90', scale: '2' },
    ]) {
      stage.draw();
      const moved = (Object.assign(shape, pose), stage.capture().data);
      shape.hidden = true;
      const fresh = stage.appendChild(Object.assign(shape.cloneNode(), pose));
      const built = stage.capture().data;
      expect(built.some((value, i) => i % 4 === 0 && value > 50)).to.equal(true);
      expect(moved.filter((value, i) => Math.abs(value - built[i]) > 2).length, pose.position).to.be.below(8);
      fresh.remove();
      shape.hidden = false;
    }
  });

  it('stay correct through any sequence of adds, removals, moves, hides and colour changes', async () => {
    const [COLUMNS, ROWS] = [10, 6];
    // The last cells are out of view, so that instances also change between passes.
    const CELLS = COLUMNS * (ROWS + 2);
    const placeOf = (cell) => [
      (cell % COLUMNS) - 4.5,
      Math.floor(cell / COLUMNS) - 2.5 + (cell < COLUMNS * ROWS ? 0 : 9),
      0,
    ];
    const HUES = { red: 'red', lime: 'green', blue: 'blue' };
    const stage = await frontOn('<stage-light type="ambient" intensity="3"></stage-light>');
    const cells = new Map();

    const actions = {
      add(cell, other, color) {
        if (cells.has(cell)) return;
        const element = Object.assign(document.createElement('mesh-shape'), {
          color,
          size: 0.8,
          position: placeOf(cell),
        });
        cells.set(cell, { element: stage.appendChild(element), color, hidden: false, disabled: false });
      },
      fill(cell, other, color) {
        for (let at = Math.min(cell, other); at < Math.max(cell, other); at++) actions.add(at, at, color);
      },
      remove(cell) {
        cells.get(cell)?.element.remove();
        cells.delete(cell);
      },
      clear(cell, other) {
        for (let at = cell; at < other; at += 2) actions.remove(at);
      },
      move(cell, other) {
        if (!cells.has(cell) || cells.has(other)) return;
        cells.set(other, cells.get(cell)).delete(cell);
        cells.get(other).element.position = placeOf(other);
      },
      hide: (cell) => change(cell, ({ hidden }) => ({ hidden: !hidden })),
      disable: (cell) => change(cell, ({ disabled }) => ({ disabled: !disabled })),
      paint: (cell, other, color) => change(cell, () => ({ color })),
      mirror: (cell, other) => change(cell, () => ({ scale: [other % 2 ? -1 : 1, 1, 1] })),
      reshape: (cell, other) => change(cell, () => ({ shape: other % 2 ? 'box' : 'cylinder' })),
      fade: (cell, other) => change(cell, () => ({ opacity: other % 2 ? 1 : 0.9 })),
      step: () => stage.step(),
      // Brings the batches up to date without sending them to the GPU.
      project: () => stage.project('0'),
    };
    function change(cell, edit) {
      const known = cells.get(cell);
      if (!known) return;
      const edits = edit(known);
      Object.assign(known, edits);
      Object.assign(known.element, edits);
    }

    const cell = fc.nat(CELLS - 1);
    const action = fc.tuple(
      fc.constantFrom(...Object.keys(actions)),
      cell,
      cell,
      fc.constantFrom(...Object.keys(HUES)),
    );
    const runs = fc.array(fc.array(action, { maxLength: 40, size: 'max' }), { minLength: 5, maxLength: 5 });
    const inView = Array.from({ length: COLUMNS * ROWS }, (_, at) => at);
    const pixels = inView.map((at) => stage.project(placeOf(at)));
    const property = fc.asyncProperty(runs, async (frames) => {
      for (const at of [...cells.keys()]) actions.remove(at);
      for (const frame of frames) {
        for (const [name, ...parts] of frame) actions[name](...parts);
        const image = stage.capture();
        const expected = inView.map((at) => {
          const { color, hidden = true, disabled } = cells.get(at) ?? {};
          return hidden || disabled ? 'black' : HUES[color];
        });
        expect(pixels.map((pixel) => hueOf(pixelAt(image, pixel)))).to.eql(expected);
      }
      await nextTask();
    });
    await fc.assert(property, { seed: 2, numRuns: 20, endOnFailure: true });
  });
});
