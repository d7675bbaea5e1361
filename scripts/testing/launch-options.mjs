import { getBrowser } from './get-browser.mjs';

/** Mesa's rasteriser keeps compiled shaders on disk, which saves the suites a fifth of their time. It needs libegl1. */
const MESA = process.env.HYBRID_STAGE_GL === 'mesa';
if (MESA) Object.assign(process.env, { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' });

/** Software WebGL draws the same pixels on every machine. The rest of a page is quicker drawn without it. */
export const SOFTWARE_FLAGS = [
  ...(MESA
    ? ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu']
    : ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']),
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
];

const FLAGS = [
  // For the tests that check what is let go of.
  '--js-flags=--expose-gc',
  ...SOFTWARE_FLAGS,
  // The browser's own pages, which it would load in processes of their own and never show.
  '--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** Puppeteer's launch options for every suite and script. */
export async function launchOptions() {
  // Chromium refuses to start as root with its sandbox on.
  const args = process.getuid?.() === 0 ? [...FLAGS, '--no-sandbox'] : FLAGS;
  return { executablePath: await getBrowser(), headless: true, args };
}
