import { definePlugin } from '../../core/runtime/plugins.js';

/** `MeshBuilder`, which has no tag and no system. */
export const meshBuilderPlugin = definePlugin({ id: 'mesh-builder' });
