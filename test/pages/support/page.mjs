const TIMEOUT_MS = 60_000;

/** The software rasteriser's remarks on its own speed, which say nothing about the page. */
const DRIVER_NOISE = /GL Driver Message \(OpenGL, Performance/;

/**
 * Opens a page and keeps collecting its console warnings, its errors (console and uncaught) and the URLs it requests.
 * `prepare(page)` runs before navigation.
 */
export async function openPage(browser, url, { width = 800, height = 600, prepare } = {}) {
  const page = await browser.newPage();
  const warnings = [];
  const errors = [];
  const requests = [];
  page.on('console', (message) => {
    if (message.type() === 'warn' && !DRIVER_NOISE.test(message.text())) warnings.push(message.text());
    if (message.type() === 'error') errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error?.message ?? String(error)));
  page.on('request', (request) => {
    if (!/^(data|blob):/.test(request.url())) requests.push(request.url());
  });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.setViewport({ width, height });
  await prepare?.(page);
  await page.goto(String(url));
  return { page, warnings, errors, requests };
}
