import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { launchBrowser, makeSite, openPage, serve, violationsOn } from './support/index.mjs';
import { allowClipboard, CLASSIC, userOf, ICON, LAYOUTS, MODULE, pageOf, STRICT } from './tools.mjs';

// The graph is tall and narrow, so that flows run down it.
const STYLE =
  'body { margin: 0 } h1 { margin: 0; font-size: 14px } flow-graph { height: 860px } hybrid-stage { display: none }';
const LEVEL = `<flow-graph for="story" editable></flow-graph><hybrid-stage manual>
  <flow-activator id="lever"></flow-activator>
  <flow-activator id="key"></flow-activator>
  <flow-script id="story">
    <flow-on id="on" activator="#lever">
      <flow-set id="a" name="n" value="1"></flow-set>
      <flow-if id="if" test="true"><flow-set id="b" name="n" value="2"></flow-set></flow-if>
      <flow-else id="else"></flow-else>
      <flow-set id="c" name="n" value="3"></flow-set>
    </flow-on>
  </flow-script>
</hybrid-stage>`;
const AS_WRITTEN = 'on(a if(b) else c)';

describe('the flow editor', () => {
  let browser, site, server, page, errors, warnings, user;

  before(async () => {
    [browser, site] = await Promise.all([
      launchBrowser(),
      makeSite({
        'index.html': pageOf(MODULE, `<template>${LEVEL}</template>`),
        'classic.html': pageOf(CLASSIC, LEVEL.replace(' editable', '')),
        'style.css': STYLE,
        'icon.svg': ICON,
      }),
    ]);
    server = await serve(site.folder, STRICT);
    await allowClipboard(browser, server.origin);
    ({ page, errors, warnings } = await openPage(browser, `${server.origin}/`, { width: 560, height: 900 }));
    user = await userOf(page);
  });

  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  beforeEach(() =>
    page.evaluate(async () => {
      for (const old of document.querySelectorAll('flow-graph, hybrid-stage')) old.remove();
      // A stage that is removed leaves its edits as a draft.
      await Promise.resolve();
      localStorage.clear();
      document.querySelector('main').append(document.importNode(document.querySelector('template').content, true));
      const graph = document.querySelector('flow-graph');
      await new Promise((resolve) => graph.addEventListener('load', resolve));
      await document.querySelector('hybrid-stage').ready;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    }),
  );

  afterEach(() => assert.deepEqual([...errors.splice(0), ...warnings.splice(0)], []));

  const evalOnStage = (act) => page.$eval('hybrid-stage', act);
  /** The script's nesting, with each node by its id or else its tag. */
  const outline = () =>
    page.$eval('#story', (story) => {
      const inside = ({ children }) => [...children].map(format).join(' ');
      const format = (node) => (node.id || node.localName) + (node.firstElementChild ? `(${inside(node)})` : '');
      return inside(story);
    });
  /** `along` is how far through the card, the way that flows run. */
  const card = async (text, along = 0.5) => {
    const horizontal = await page.evaluate(() => window.queryAll('.horizontal').length > 0);
    return user.pointOf('.card', text, ...(horizontal ? [along, 0.5] : [0.5, along]));
  };
  const paletteButton = (title) => user.pointOf(`[aria-label="Add ${title}"]`);
  const pullLever = () =>
    evalOnStage((stage) => {
      stage.querySelector('#lever').activate();
      stage.advance(0.05);
      return stage.vars.n;
    });

  it('adds nodes from the palette, by a drag or a click, and edits their fields', async () => {
    await user.drag(await paletteButton('While'), await card('n = 1', 0.9), async () => {
      assert.deepEqual(await user.texts('.ghost'), ['While after Set']);
    });
    await user.button('Add Log');
    assert.equal(await outline(), 'on(a flow-while(flow-log) if(b) else c)');
    await user.type('message', '<b>"hi"</b>');
    assert.deepEqual(await user.texts('[aria-selected=true]'), ['Log <b>"hi"</b>']);
    assert.match(await user.copy(), /^<flow-script id="story">\n[^]*\n {6}<flow-log message="<b>&quot;hi&quot;<\/b>">/);

    await user.drag(await paletteButton('Start'), await user.pointOf('.frame', '', 0.03, 0.03));
    await user.button('Add Set');
    assert.deepEqual(
      warnings.splice(0).map((text) => /(\w+): is missing/.exec(text)[1]),
      ['name', 'value'],
    );
    assert.deepEqual(await user.texts('[data-problem]'), ['Set']);
    await user.type('name', 'made');
    await user.type('value', '6 * 7');
    assert.deepEqual(await user.texts('[data-problem]'), []);
    await user.button('Restart');
    assert.equal(await evalOnStage((stage) => (stage.step(), stage.vars.made)), 42);
  });

  it('reorders and nests by dragging, keeps an else with its if, and undoes it all', async () => {
    const markup = await evalOnStage((stage) => stage.innerHTML);
    await user.drag(await card('n = 3'), await card('n = 1', 0.1));
    assert.equal(await outline(), 'on(c a if(b) else)');
    await user.drag(await card('n = 1'), await card('Else'));
    assert.equal(await outline(), 'on(c if(b) else(a))');
    await user.drag(await card('If'), await card('n = 3', 0.1));
    assert.equal(await outline(), 'on(if(b) else(a) c)');
    await user.drag(await card('If'), await card('n = 1'));
    await user.drag(await card('n = 3'), await card('If'), () => user.press('Escape'));
    assert.equal(await outline(), 'on(if(b) else(a) c)');
    await user.press('Delete');
    assert.equal(await outline(), 'on(c)');
    await user.press(...Array(4).fill('Control+z'));
    assert.equal(await evalOnStage((stage) => stage.innerHTML), markup);
    await user.button('Redo');
    assert.equal(await pullLever(), 2);
  });

  it('wires an activator to an entry, or with Shift to its gate', async () => {
    const wiring = () => page.$eval('#on', ({ activator, when }) => [activator, when]);
    await user.drag(await card('#key'), await card('On'));
    assert.deepEqual(await wiring(), ['#key', null]);
    assert.equal(await pullLever(), undefined);
    await user.drag(await card('#lever'), await card('On'), () => page.keyboard.down('Shift'));
    await page.keyboard.up('Shift');
    assert.deepEqual(await wiring(), ['#key', '#lever']);
    await pullLever();
    assert.equal(await evalOnStage((stage) => (stage.querySelector('#key').activate(), stage.step(), stage.vars.n)), 3);
  });

  it('has a waiting flow run what is added after it, and copies an edit outside the script', async () => {
    await page.mouse.click(...(await card('n = 1')));
    await user.button('Add Wait');
    await pullLever();
    await user.button('Add Set');
    await user.type('name', 'count');
    await user.type('value', 'n + 10');
    warnings.length = 0;
    assert.equal(await evalOnStage((stage) => (stage.step(60), stage.vars.count)), 11);

    await page.mouse.click(...(await card('#key')));
    await user.type('event', 'turn');
    assert.match(await user.copy(), /^<hybrid-stage manual>\n.*"lever".*\n {2}<flow-activator id="key" event="turn">/);
    await page.mouse.click(...(await card('#key')));
    await user.button('Delete');
    assert.match(await user.copy(), /^<hybrid-stage manual>\n.*"lever".*\n {2}<flow-script /);
  });

  it('pauses at a breakpoint, runs node by node, and ends as a run without one does', async () => {
    const state = () => evalOnStage((stage) => [stage.paused, stage.vars.n, stage.tick]);
    const finish = () => evalOnStage((stage) => (stage.step(10 - stage.tick), stage.hash()));
    await pullLever();
    const plain = await finish();
    await user.button('Restart');
    await page.mouse.click(...(await card('n = 2')));
    await user.button('Breakpoint');
    await pullLever();
    assert.deepEqual(await state(), [true, 1, 1]);
    assert.deepEqual(await user.texts('.status, [data-paused]'), ['Paused before Set n = 2.', 'Set n = 2']);
    await user.button('Run one node');
    assert.deepEqual(await state(), [true, 2, 1]);
    await user.button('Resume');
    assert.deepEqual(await state(), [false, 3, 1]);
    assert.equal(await finish(), plain);

    await user.button('Restart');
    await pullLever();
    await page.$eval('flow-graph', (graph) => graph.removeAttribute('editable'));
    assert.deepEqual(await evalOnStage((stage) => [stage.paused, stage.step(), stage.vars.n]), [false, 1, 3]);
  });

  it('works by keys alone, which do not reach the game, and passes axe', async () => {
    await page.evaluate(() => {
      window.heard = [];
      addEventListener('keydown', ({ key }) => window.heard.push(key));
      window.queryAll('[aria-label="Add Macro"]')[0].focus();
    });
    await user.press('Tab', 'ArrowDown', 'ArrowDown', 'ArrowDown');
    assert.deepEqual(await user.texts('[aria-selected=true]'), ['Set n = 1']);
    await user.press('Alt+ArrowDown');
    assert.equal(await outline(), 'on(if(b) else a c)');
    await user.press('Alt+ArrowRight');
    assert.equal(await outline(), 'on(if(b) else(a) c)');
    await user.press('Alt+ArrowLeft', 'Alt+ArrowUp', 'b', 'Enter', 'End', 'b', 'Enter');
    assert.equal(await outline(), AS_WRITTEN);
    assert.deepEqual(await user.texts('[data-breakpoint]'), ['Set nb = 1']);
    assert.deepEqual(await page.evaluate(() => window.heard), []);
    assert.deepEqual(await violationsOn(page), []);
  });

  it('pans by its background, drags a card by touch, and keeps the focus when the selection is deleted', async () => {
    const [before, corner] = [await card('If'), await user.pointOf('.frame', '', 0.03, 0.03)];
    await user.drag(corner, [corner[0] + 30, corner[1] + 20]);
    const panned = await card('If');
    assert.deepEqual([panned[0] - before[0], panned[1] - before[1]].map(Math.round), [30, 20]);

    const [from, to] = [await card('n = 3'), await card('n = 1', 0.1)];
    await page.touchscreen.touchStart(...from);
    await page.touchscreen.touchMove(...to);
    await page.waitForFunction(() => window.queryAll('.ghost').length);
    assert.deepEqual(await card('If'), panned);
    await page.touchscreen.touchEnd();
    assert.equal(await outline(), 'on(c a if(b) else)');

    await user.button('Delete');
    assert.equal(await outline(), 'on(a if(b) else)');
    assert.match(await user.focused(), /^Nodes/);
  });

  it('takes its shortcuts on Cyrillic and Greek layouts, and by letter on Latin ones', async () => {
    for (const [layout, keys] of LAYOUTS) {
      const press = (character, ...held) => user.pressOnLayout(...keys[character], ...held);
      await page.mouse.click(...(await card('n = 3')));
      await press('b');
      assert.deepEqual(await user.texts('[data-breakpoint]'), ['Set n = 3'], layout);
      await press('b');
      await press('d', 'Control');
      assert.equal(await outline(), 'on(a if(b) else c c-2)', layout);
      await press('z', 'Control');
      assert.equal(await outline(), AS_WRITTEN, layout);
    }

    // The Thai layout has letters on the keys that zoom and fit.
    const width = async () => (await user.pointOf('.card', 'If', 1))[0] - (await user.pointOf('.card', 'If', 0))[0];
    await user.pressOnLayout('Digit0', 'จ');
    const fitted = await width();
    await user.pressOnLayout('Equal', 'ช');
    assert.equal(((await width()) / fitted).toFixed(2), '1.25');
    await user.pressOnLayout('Digit0', 'จ');
    assert.equal(await width(), fitted);
  });

  it('comes beside the classic script on file://, only when asked for, and goes again', async (t) => {
    const other = await openPage(browser, site.fileUrl('classic.html'));
    t.after(() => other.page.close());
    const isFetched = () => other.requests.some((url) => url.includes('hybrid-stage.flow-editor.js'));
    const setEditable = (on) =>
      other.page.$eval(
        'flow-graph',
        async (graph, on) => {
          graph.editable = on;
          await new Promise((resolve) => graph.addEventListener('load', resolve));
          return [
            [...graph.shadowRoot.children].map(({ localName }) => localName),
            graph.shadowRoot.adoptedStyleSheets.length,
          ];
        },
        on,
      );
    await other.page.waitForSelector('flow-graph >>> .card', { visible: true });
    assert.equal(isFetched(), false);
    assert.deepEqual(await setEditable(true), [['hybrid-flow-editor'], 2]);
    assert.equal(isFetched(), true);
    await other.page.click('flow-graph >>> [aria-label="Add Wait"]');
    assert.equal(await other.page.$eval('#on > :last-child', ({ seconds }) => seconds), 1);
    assert.deepEqual(await setEditable(false), [['hybrid-flow-view'], 1]);
    assert.deepEqual([...other.errors, ...other.warnings], []);
  });
});
