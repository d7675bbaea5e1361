import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { NetSession } from './net-session.js';

const elements = {
  'net-session': NetSession,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Rollback multiplayer. */
export const netPlugin = definePlugin({
  id: 'net',
  dependencies: ['actors'],
  elements,
});
