import { markupFiles } from '../assets/formats/markup-files.js';
import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { Triggers } from '../core/runtime/triggers.js';
import { preloadLanguage } from '../expressions/language.js';
import { Variables } from '../expressions/variables.js';
import { PrefabCopy } from './prefabs/prefab-copy.js';
import { PrefabSpawner } from './prefabs/prefab-spawner.js';
import { PrefabSystem } from './prefabs/prefab-system.js';
import { SpawnSystem } from './prefabs/spawn-system.js';
import { SceneGroup } from './scene-group.js';
import { Object3DSystem } from './transform/object3d-system.js';
import { TransformSystem } from './transform/transform-system.js';
import { PoseTween } from './tweens/pose-tween.js';
import { TweenSystem } from './tweens/tween-system.js';

const elements = {
  'scene-group': SceneGroup,
  'prefab-copy': PrefabCopy,
  'prefab-spawner': PrefabSpawner,
  'pose-tween': PoseTween,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Transforms, prefabs and tweens, and the variables and triggers that they use. */
export const scenePlugin = definePlugin({
  id: 'scene',
  elements,
  systems: [PrefabSystem, SpawnSystem, TransformSystem, TweenSystem, Variables, Triggers, Object3DSystem],
  preload: {
    'prefab-copy': (tag, preloader) => preloader.file(tag, 'src', markupFiles, { required: true }),
    '[test]': preloadLanguage,
  },
});
