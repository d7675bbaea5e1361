import { join } from 'node:path';
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { shippedDecorators } from './scripts/build/decorators.mjs';
import { ROOT } from './scripts/project.mjs';
import { sendFile } from './scripts/static-server.mjs';
import { browserTally } from './scripts/testing/browser-tally.mjs';
import { bundledReact } from './scripts/testing/bundled-react.mjs';
import { withFreshTabs } from './scripts/testing/fresh-tabs.mjs';
import { launchOptions } from './scripts/testing/launch-options.mjs';
import { launcherOf } from './scripts/testing/other-browsers.mjs';
import { sendTouchPlugin } from './scripts/testing/send-touch.mjs';
import { THIRD_PARTY_PREFIX, thirdPartyMounts } from './scripts/testing/third-party.mjs';

/** Software WebGL on a busy machine can take many seconds to compile a scene's shaders. */
const TEST_TIMEOUT_MS = 60_000;
const FILE_TIMEOUT_MS = 10 * TEST_TIMEOUT_MS;

const mounts = thirdPartyMounts();
const other = process.env.HYBRID_STAGE_BROWSER;
const long = Number(process.env.HYBRID_STAGE_LONG) || 1;
const tallyFile = process.env.HYBRID_STAGE_TALLY;

function serveThirdParty(context, next) {
  if (!context.path.startsWith(THIRD_PARTY_PREFIX)) return next();
  context.respond = false;
  return sendFile(mounts, context.req, context.res);
}

export default {
  rootDir: ROOT,
  // The runner binds every interface for "localhost" and "127.0.0.1"; this spelling binds loopback only.
  hostname: '127.1',
  concurrency: 1,
  browsers: [other ? launcherOf(other) : withFreshTabs(chromeLauncher({ launchOptions: await launchOptions() }))],
  testRunnerHtml: (framework) =>
    `<!doctype html><html><body><script>window.HYBRID_STAGE_LONG = ${long}</script><script type="module" src="${framework}"></script></body></html>`,
  // The default condition, "development", selects the build of Lit that warns when it loads.
  nodeResolve: { exportConditions: ['browser', 'production'] },
  middleware: [serveThirdParty],
  plugins: [
    bundledReact(),
    shippedDecorators(),
    // For the workers and frames that load the source unbundled. Compiling the bundles again would drop their source maps.
    esbuildPlugin({ ts: true, loaders: { '.js': undefined }, target: 'es2022', tsconfig: join(ROOT, 'tsconfig.json') }),
    emulateMediaPlugin(),
    sendKeysPlugin(),
    sendMousePlugin(),
    sendTouchPlugin(),
    setViewportPlugin(),
  ],
  reporters: [
    defaultReporter({ reportTestProgress: Boolean(process.stdout.isTTY) }),
    ...(tallyFile ? [browserTally(tallyFile)] : []),
  ],
  testFramework: { config: { timeout: TEST_TIMEOUT_MS * Math.sqrt(long) } },
  browserStartTimeout: 2 * TEST_TIMEOUT_MS,
  testsStartTimeout: 2 * TEST_TIMEOUT_MS,
  testsFinishTimeout: FILE_TIMEOUT_MS * long,
};
