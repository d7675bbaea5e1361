// What the tests of the inspector and of the flow editor share.

export const CLASSIC = '<script src="hybrid-stage.js"></script>';
export const MODULE = '<script type="module" src="hybrid-stage.module.js"></script>';
export const STRICT = {
  headers: {
    'content-security-policy':
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'; trusted-types hybrid-stage",
  },
};

export const pageOf = (script, body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Tools</title><link rel="icon" href="icon.svg">
  <link rel="stylesheet" href="style.css">${script}<main><h1>Tools</h1>${body}</main></html>`;

/** For each keyboard layout, the `code` and the `key` of the key that gives each shortcut character. */
export const LAYOUTS = Object.entries({
  Russian: 'KeyZ я, KeyY н, KeyD в, KeyB и, KeyQ й, KeyW ц, KeyE у, KeyR к, KeyF а, KeyC с, Comma б, Period ю',
  Greek: 'KeyZ ζ, KeyY υ, KeyD δ, KeyB β, KeyQ ;, KeyW ς, KeyE ε, KeyR ρ, KeyF φ, KeyC ψ, Comma ,, Period .',
  AZERTY: 'KeyW z, KeyY y, KeyD d, KeyB b, KeyA q, KeyZ w, KeyE e, KeyR r, KeyF f, KeyC c, KeyM ,, Comma .',
  QWERTZ: 'KeyY z, KeyZ y, KeyD d, KeyB b, KeyQ q, KeyW w, KeyE e, KeyR r, KeyF f, KeyC c, Comma ,, Period .',
  Dvorak: 'Slash z, KeyT y, KeyH d, KeyN b, KeyX q, Comma w, KeyD e, KeyO r, KeyY f, KeyI c, KeyW ,, KeyE .',
}).map(([name, keys]) => [
  name,
  Object.fromEntries(keys.split(', ').map((pair, i) => ['zydbqwerfc,.'[i], pair.split(' ')])),
]);

export const ICON = '<svg xmlns="http://www.w3.org/2000/svg"/>';

/** Drives a page with real input, and reads it. It also gives the page `queryAll()`, which searches shadow roots too. */
export async function userOf(page) {
  await page.evaluate(() => {
    window.queryAll = (selector, root = document) =>
      [...root.querySelectorAll('*')].flatMap((element) => [
        ...(element.matches(selector) ? [element] : []),
        ...(element.shadowRoot ? window.queryAll(selector, element.shadowRoot) : []),
      ]);
  });
  /** A point `x` and `y` of the way across and down the first shown match whose text has `text` in it. */
  const pointOf = (selector, text = '', x = 0.5, y = 0.5) =>
    page.evaluate(
      (selector, text, x, y) => {
        const found = window
          .queryAll(selector)
          .find((each) => each.checkVisibility() && each.textContent.includes(text));
        if (!found) throw new Error(`nothing shown is ${selector} with "${text}"`);
        found.scrollIntoView({ block: 'nearest' });
        const { left, top, width, height } = found.getBoundingClientRect();
        return [left + width * x, top + height * y];
      },
      selector,
      text,
      x,
      y,
    );
  const click = async (...what) => page.mouse.click(...(await pointOf(...what)));
  const press = async (...chords) => {
    for (const chord of chords) {
      const keys = chord.split('+');
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.reverse()) await page.keyboard.up(key);
    }
  };
  return {
    pointOf,
    click,
    press,
    /** Presses the physical key `code` on a layout where it types `key`. Puppeteer's own keyboard is always US. */
    async pressOnLayout(code, key, ...held) {
      const modifiers = held.reduce((bits, name) => bits | { Control: 2, Shift: 8 }[name], 0);
      const session = await page.createCDPSession();
      for (const type of ['rawKeyDown', 'keyUp'])
        await session.send('Input.dispatchKeyEvent', { type, code, key, modifiers });
      await session.detach();
    },
    button: (label) => click(`[aria-label="${label}"]`),
    texts: (selector) =>
      page.evaluate(
        (selector) => window.queryAll(selector).map((each) => each.innerText.replace(/\s+/g, ' ').trim()),
        selector,
      ),
    /** The accessible name, or else the class, of the focused element. */
    focused: () =>
      page.evaluate(() => {
        let element = document.activeElement;
        while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
        return element.ariaLabel ?? element.className;
      }),
    valueOf: (label) => page.evaluate((label) => window.queryAll(`[aria-label="${label}"]`)[0].value, label),
    async type(label, text) {
      await click(`[aria-label="${label}"]`);
      await press('Control+a');
      await page.keyboard.sendCharacter(text);
      await press('Enter');
    },
    /** @param beforeRelease - Runs before the button is let go. */
    async drag(from, to, beforeRelease) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 2 });
      await beforeRelease?.();
      await page.mouse.up();
    },
    async copy() {
      await page.evaluate(() => navigator.clipboard.writeText(''));
      await click('button', 'Copy HTML');
      return (await page.waitForFunction(() => navigator.clipboard.readText())).jsonValue();
    },
  };
}

export function allowClipboard(browser, origin) {
  return browser.defaultBrowserContext().overridePermissions(origin, ['clipboard-read', 'clipboard-sanitized-write']);
}
