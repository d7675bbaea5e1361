export { ROOT } from '../../../scripts/project.mjs';
export { serve } from '../../../scripts/static-server.mjs';
export { thirdPartyFolder, thirdPartyMounts } from '../../../scripts/testing/third-party.mjs';
export { violationsOn } from './axe.mjs';
export { launchBrowser } from './browser.mjs';
export { openPage } from './page.mjs';
export { pixelsOf } from './pixels.mjs';
export { DIST, makeSite } from './site.mjs';
export { runCommand } from './command.mjs';
