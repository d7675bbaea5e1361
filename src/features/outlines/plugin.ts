import { addController } from '../../core/elements/controllers.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { definePlugin } from '../../core/runtime/plugins.js';
import { outlines } from '../../scene/outline.js';

const outlining = new LazyPart('the code for outlines', () => import('./outline-system.js'));
const watched = new WeakSet<Element>();

// Only an element that has had an outline gets a controller.
outlines.watch = (element) => {
  if (watched.has(element)) return;
  watched.add(element);
  const show = (on: boolean): void => {
    const { runtime } = element;
    const part = on ? outlining.want(runtime, () => element.elementRecord.edit('outline')) : outlining.value;
    if (part) runtime.system(part.OutlineSystem).set(element, on ? element.outline : null);
  };
  const update = (): void => show(element.outline !== null);
  addController(element, { onEnable: update, onEdit: update, onDisable: () => show(false) });
};

/** The `outline` attribute of scene elements. */
export const outlinesPlugin = definePlugin({
  id: 'outlines',
  elements: {},
  preload: { '[outline]': (_, { runtime }) => outlining.want(runtime) },
});
