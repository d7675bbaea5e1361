import { checkTags } from '../core/diagnostics/markup-checks.js';
import { plugins } from '../core/runtime/plugins.js';
import type { Runtime } from '../core/runtime/runtime.js';
import { CameraSystem } from '../render/cameras/camera-system.js';
import { Culling } from '../render/instancing/culling.js';
import { LightSystem } from '../render/lights/light-system.js';
import { PointerSystem } from '../render/picking/pointer-system.js';
import { View } from '../render/renderer/view.js';
import { TemplatePreloader } from './preloader.js';
import type { Shell } from './shell.js';
import { wallFinder } from './walls.js';

const NO_WEBGL = 'This browser has no WebGL 2, so the 3D picture cannot be drawn.';

/** Sets up what every stage needs, each time that it is connected to the page. */
export function setUp(runtime: Runtime, shell: Shell): void {
  const { stage, problems, signal, loading } = runtime;
  const view = runtime.system(View);
  view.holder = shell.picture;
  for (const plugin of plugins()) plugin.setUp?.(runtime);
  runtime.system(CameraSystem).findWall = wallFinder(runtime);
  view.perPane.add(runtime.system(LightSystem)).add(runtime.system(Culling));
  runtime.system(TemplatePreloader);
  runtime.system(PointerSystem);

  const tags = new MutationObserver((records) => {
    for (const { addedNodes } of records)
      for (const node of addedNodes) if (node instanceof Element) checkTags(node, problems);
  });
  const labels = new MutationObserver(() => shell.name());
  labels.observe(stage, { attributeFilter: ['aria-label', 'aria-labelledby', 'title'] });
  stage.elementRecord.internals.role = 'group';
  signal.addEventListener('abort', () => [tags, labels].forEach((observer) => observer.disconnect()));
  if (stage.ownerDocument !== document)
    stage.elementRecord.report({ text: "is in another frame than the kit's script; load the script in that frame." });

  let checked = false;
  runtime.onWake = (blocked) => {
    if (!checked && runtime.parsed) {
      checked = true;
      shell.name();
      if (!view.renderer)
        problems.report(stage, {
          text: 'this browser has no WebGL 2; the game is simulated, and its 3D picture is not drawn.',
        });
      checkTags(stage, problems);
      tags.observe(stage, { childList: true, subtree: true });
    }
    const { failure } = runtime;
    const waiting = !failure && (blocked || !runtime.started);
    stage.elementRecord.setState('loading', waiting);
    stage.elementRecord.setState('ready', runtime.started);
    shell.styleTags();
    shell.show({ loading: waiting ? loading : null, notice: failure ?? (view.renderer ? null : NO_WEBGL) });
  };
}
