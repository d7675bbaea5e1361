import { markupFiles } from '../assets/markup-files.js';
import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { Triggers } from '../core/triggers.js';
import { Variables } from '../expressions/variables.js';
import { Objects } from './objects.js';
import { PoseTween } from './pose-tween.js';
import { PrefabCopy } from './prefab-copy.js';
import { PrefabSpawner } from './prefab-spawner.js';
import { Prefabs } from './prefabs.js';
import { SceneGroup } from './scene-group.js';
import { Spawns } from './spawns.js';
import { Transforms } from './transforms.js';
import { Tweens } from './tweens.js';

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
  systems: [Prefabs, Spawns, Transforms, Tweens, Variables, Triggers, Objects],
  preload: { 'prefab-copy': (tag, preloader) => preloader.file(tag, 'src', markupFiles, { required: true }) },
});
