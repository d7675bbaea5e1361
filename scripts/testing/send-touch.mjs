/** Lets a browser test put real fingers on its page; `test/support/devices.js` is the other end. */
export function sendTouchPlugin() {
  const sessions = new WeakMap();
  return {
    name: 'send-touch',
    async executeCommand({ command, payload, session }) {
      if (command !== 'send-touch') return undefined;
      const page = session.browser.getPage(session.id);
      if (!sessions.has(page)) sessions.set(page, await page.createCDPSession());
      await sessions.get(page).send('Input.dispatchTouchEvent', payload);
      return true;
    },
  };
}
