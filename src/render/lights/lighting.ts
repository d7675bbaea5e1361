// The lazy part for lights that three does not draw by itself. The tables of panel lights are a separate download.
export { adoptMaterialsIn } from '../materials/page-materials.js';
export { Cascades } from '../shadows/cascades.js';
export { Clusters } from './clusters.js';
export { Panels } from './panels.js';
