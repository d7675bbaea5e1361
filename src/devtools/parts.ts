import type * as Editor from './flow-editor/index.js';
import type * as Graph from './flow-graph/index.js';
import type * as Inspector from './inspector/index.js';

export const importGraph = (): Promise<typeof Graph> => import('./flow-graph/index.js');
export const importEditor = (): Promise<typeof Editor> => import('./flow-editor/index.js');
export const importInspector = (): Promise<typeof Inspector> => import('./inspector/index.js');
