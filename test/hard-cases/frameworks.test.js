import { expect } from '@open-wc/testing';
import * as Vue from 'vue/dist/vue.runtime.esm-browser.prod.js';
import * as React from '/bundled/react.js';
import { TAGS } from '../support/manifest.js';
import { expectNear, expectWarnings, nextTask, stageOf } from '../support/page.js';

/** Each gives a function that renders one tag into `container`, or updates it, and returns the element. */
const FRAMEWORKS = {
  Vue: (container) => (tag, props) => {
    Vue.render(Vue.h(tag, props), container);
    return container.firstElementChild;
  },
  React(container) {
    const root = React.createRoot(container);
    return (tag, props) => {
      React.flushSync(() => root.render(React.createElement(tag, props)));
      return container.firstElementChild;
    };
  },
};

/** Outside a stage, a variable that has never been written reads as null. It starts at 0. */
const valueOf = (element, name) => element[name] ?? (element.localName === 'flow-var' && name === 'value' ? 0 : null);

const complaintsOf = (element) => element.elementRecord.takeDiagnostics().length;

/** What HTML makes of a value, where null and undefined are no attribute. */
function inHtml(tag, { name, fieldName }, value) {
  const element = document.createElement(tag);
  if (value !== undefined && value !== null) element.setAttribute(name, String(value));
  return { value: valueOf(element, fieldName), valid: !complaintsOf(element) };
}

/** The values to bind to an attribute: the empty ones, and those of a few others that it takes. */
function valuesFor(tag, attribute) {
  const isBoolean = attribute.type.text === 'boolean';
  const others = isBoolean ? [true, false, 'false'] : [0, 0.5, 2, 'red', '1 2', '1 2 3', attribute.choices?.at(-1)];
  const taken = others.filter((value) => value !== undefined && inHtml(tag, attribute, value).valid);
  const asText = !isBoolean && !/number|^string( \| null)?$/.test(attribute.type.text);
  return [undefined, null, '', ...taken.slice(0, 3).map((value) => (asText ? String(value) : value))];
}

/** Each attribute under each of its names. One that many tags inherit is tried on the first. */
const CASES = [
  ...new Map(
    TAGS.flatMap(({ tagName, name, attributes }) =>
      attributes.flatMap((attribute) =>
        [attribute.name, attribute.fieldName].map((key) => [
          `${attribute.inheritedFrom?.name ?? name} ${key} ${attribute.default}`,
          { tag: tagName, attribute, key },
        ]),
      ),
    ).reverse(),
  ).values(),
];

for (const [framework, rendererIn] of Object.entries(FRAMEWORKS)) {
  describe(`in ${framework}`, () => {
    const isVue = framework === 'Vue';

    it('every attribute acts as in HTML, on the first render and after each update', async () => {
      const render = rendererIn(document.createElement('div'));
      const wrong = [];
      let made = 0;
      for (const { tag, attribute, key } of CASES) {
        // Vue takes `oneShot="…"` for a handler, and sets the attribute `oneshot`. That is a problem, as in HTML.
        const values = valuesFor(tag, attribute).filter(
          (value) => !isVue || key !== 'oneShot' || typeof value !== 'string',
        );
        for (const [first, second] of values.flatMap((a) => values.map((b) => [a, b]))) {
          made++;
          for (const value of [first, second]) {
            const old = value === second && first !== second ? inHtml(tag, attribute, first).value : null;
            const element = render(tag, { key: made, [key]: value });
            const expected = inHtml(tag, attribute, value);
            const complained = complaintsOf(element) > 0;
            // Once a property holds a number, Vue writes '' exactly as it writes undefined.
            if (isVue && value === '' && typeof old === 'number') break;
            // Once it holds a boolean, Vue writes undefined as false. That differs only where the default is neither.
            if (isVue && (value ?? null) === null && typeof old === 'boolean' && expected.value === null) break;
            const same = JSON.stringify(valueOf(element, attribute.fieldName)) === JSON.stringify(expected.value);
            if (!same || (complained && expected.valid))
              wrong.push(`<${tag} ${key}> ${JSON.stringify([first, second])} at ${JSON.stringify(value)}`);
          }
        }
      }
      expect(wrong).to.eql([]);
      expect(made).to.be.above(10_000);
    });

    it('a running game takes undefined as the default and 0 as 0, with no problem', async () => {
      const stage = await stageOf('<scene-group></scene-group>');
      const render = rendererIn(stage.firstElementChild);
      const read = (props) => {
        const { opacity, speed, mass } = render('rigid-body', props);
        stage.step();
        return [opacity, speed, mass];
      };
      expect(read({ opacity: undefined, speed: undefined, mass: undefined })).to.eql([1, 5, 1]);
      expect(read({ opacity: 0, speed: 0, mass: 4 })).to.eql([0, 0, 4]);
      expect(read({ opacity: undefined, speed: null })).to.eql([1, 5, 1]);
      expect(read({ opacity: 0, speed: 0, mass: 0 })).to.eql([0, 0, 1]);
      await nextTask();
      expectWarnings('mass="0": expected a number above 0');
    });

    it('an undefined angle leaves the rotation alone', async () => {
      const stage = await stageOf('<scene-group></scene-group>');
      const render = rendererIn(stage.firstElementChild);
      const shape = render('mesh-shape', { rotation: '0 30 0', angle: undefined });
      stage.step();
      expectNear(shape.rotation, [0, 30, 0]);
      render('mesh-shape', { rotation: '0 30 0', angle: 40 });
      render('mesh-shape', { rotation: '0 30 0', angle: undefined });
      expect(shape.angle).to.be.closeTo(40, 1e-6);
    });

    it('undefined hit points do not defeat their owner', async () => {
      const stage = await stageOf('<rigid-body></rigid-body>');
      const render = rendererIn(stage.firstElementChild);
      const left = (value) => {
        const points = render('hit-points', { value });
        stage.step();
        return points.value;
      };
      expect([undefined, 2, undefined, 0].map(left)).to.eql([3, 2, 2, 0]);
    });
  });
}

describe("Vue, hydrating a server's HTML", () => {
  it('keeps a bare attribute switched on, and can switch it off later', async () => {
    const container = document.createElement('div');
    const emitter = container.appendChild(document.createElement('particle-emitter'));
    emitter.setAttribute('glow', '');
    const glow = Vue.ref('');
    Vue.createSSRApp({ render: () => Vue.h('particle-emitter', { glow: glow.value, drag: undefined }) }).mount(
      container,
    );
    expect([container.firstElementChild, emitter.glow, emitter.drag]).to.eql([emitter, 1, 2]);
    glow.value = undefined;
    await Vue.nextTick();
    expect(emitter.glow).to.equal(null);
  });
});
