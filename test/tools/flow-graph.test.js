import { expect } from '@open-wc/testing';
import { keyPress, mouse, touch, within } from '../support/devices.js';
import { byId, expectWarnings, frames, mount, nextTask } from '../support/page.js';

const LEVEL = `
  <flow-activator id="power"></flow-activator>
  <flow-activator id="terminal"></flow-activator>
  <object-activator id="door" manual-feedback></object-activator>
  <flow-script id="story">
    <flow-var name="doors" value="0"></flow-var>
    <flow-on activator="#terminal" when="#power">
      <flow-activate target="#door" feedback></flow-activate>
      <flow-set id="count" name="doors" value="doors + 1"></flow-set>
    </flow-on>
  </flow-script>`;

/** A stage, with a graph of 600 × 400 pixels before it. */
async function graphOf(markup = LEVEL, attributes = 'for="story"') {
  const [graph, stage] = mount(
    `<flow-graph ${attributes}></flow-graph><hybrid-stage manual>${markup}</hybrid-stage>`,
  ).children;
  Object.assign(graph.style, { width: '600px', height: '400px' });
  await stage.ready;
  await stage.settled;
  return { graph, stage, ...byId(stage) };
}

const queryAll = (graph, selector) => [
  ...(graph.shadowRoot.firstElementChild?.shadowRoot.querySelectorAll(selector) ?? []),
];
const cardsOf = (graph, part = 'node') => queryAll(graph, `[part~="${part}"]`);
const textOf = (card) => card.innerText.replace(/\s+/g, ' ');
const texts = (graph, part) => cardsOf(graph, part).map(textOf);
const boxOf = (graph) => cardsOf(graph)[0].getBoundingClientRect();

function play(stage, steps = 1) {
  stage.step(steps);
  stage.advance(0);
}

/** Each drawn wire of a kind, as the texts of the cards at its two ends. */
function wiresOf(graph, kind) {
  const cardAt = (path, length) => {
    const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
    const touches = ({ left, right, top, bottom }) => x > left - 8 && x < right + 8 && y > top - 8 && y < bottom + 8;
    return textOf(cardsOf(graph).find((card) => touches(card.getBoundingClientRect())));
  };
  return queryAll(graph, `g.${kind}`).map((wire) => {
    const path = wire.firstElementChild;
    return `${cardAt(path, 0)} -${wire.textContent.trim()}> ${cardAt(path, path.getTotalLength())}`;
  });
}

describe('<flow-graph>', () => {
  it('draws a script from outside its stage, with flow edges, activator links and variable links', async () => {
    const { graph } = await graphOf();
    const gate = 'On OFF #terminal after #power';
    expect(wiresOf(graph, 'flow')).to.eql([
      `${gate} -> Activate #door · feedback`,
      'Activate #door · feedback -> Set doors = doors + 1',
    ]);
    expect(wiresOf(graph, 'signal')).to.eql([
      `#terminal -> ${gate}`,
      `#power -opens> ${gate}`,
      'Activate #door · feedback -> #door manual-feedback',
    ]);
    expect(wiresOf(graph, 'variable')).to.eql(['Set doors = doors + 1 -> doors 0']);
  });

  it('marks the gate, lights the running node and shows live values, also across a restore', async () => {
    const { graph, stage, power, terminal, door } = await graphOf();
    const state = () => ['gate', 'running', 'value'].map((part) => texts(graph, part).join());
    power.activate();
    play(stage);
    expect(state()).to.eql(['ON', '', '0']);
    terminal.activate();
    play(stage, 5);
    const waiting = stage.snapshot();
    expect(state()).to.eql(['OFF', 'Activate #door · feedback', '0']);
    door.feedback();
    play(stage);
    expect(state()).to.eql(['OFF', '', '1']);
    stage.restore(waiting);
    stage.advance(0);
    expect(state()).to.eql(['OFF', 'Activate #door · feedback', '0']);
  });

  it('wires branches, loops and races, with no card over another', async () => {
    const log = (message) => `<flow-log message="${message}"></flow-log>`;
    const { graph } = await graphOf(`<flow-script id="story" manual><flow-start>
      <flow-if test="1">${log('a')}</flow-if><flow-else test="2">${log('b')}</flow-else><flow-else>${log('c')}</flow-else>
      <flow-while test="3"><flow-any>${log('d')}<flow-steps>${log('e')}${log('<b>')}</flow-steps></flow-any></flow-while>
      ${log('z')}
    </flow-start></flow-script>`);
    expect(wiresOf(graph, 'flow').join('; ').replaceAll('Log ', '')).to.equal(
      'Start -> If 1; If 1 -yes> a; If 1 -no> Else if 2; Else if 2 -yes> b; Else if 2 -no> c; ' +
        'a -> While 3; b -> While 3; c -> While 3; While 3 -yes> First of; First of -> d; First of -> e; e -> <b>; ' +
        'd -> one done; <b> -> one done; one done -> While 3; While 3 -no> z',
    );
    const boxes = cardsOf(graph).map((card) => card.getBoundingClientRect());
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).to.eql([]);
  });

  it('sets unconnected flows in rows, so that all are in view', async () => {
    const { graph } = await graphOf('<flow-activator><flow-wait></flow-wait></flow-activator>'.repeat(18), '');
    const frame = graph.getBoundingClientRect();
    const inView = cardsOf(graph)
      .map((card) => card.getBoundingClientRect())
      .filter(
        (box) => box.left > frame.left && box.right < frame.right && box.top > frame.top && box.bottom < frame.bottom,
      );
    expect(inView).to.have.length(36);
  });

  it('follows edits to the script, and keeps its cards while the scene changes', async () => {
    const { graph, stage, count } = await graphOf();
    const [first] = cardsOf(graph);
    stage.append(document.createElement('scene-group'));
    play(stage);
    expect(first.isConnected).to.equal(true);
    count.setAttribute('value', '7');
    await nextTask();
    expect(texts(graph)).to.include('Set doors = 7');
    count.remove();
    play(stage);
    expect(texts(graph)).not.to.include('Set doors = 7');
  });

  it('shows a reference to nothing, and the node that a problem blames', async () => {
    const { graph, stage } = await graphOf(
      '<flow-script><flow-on activator="#lever"></flow-on></flow-script><flow-activator id="own"></flow-activator>',
      '',
    );
    play(stage);
    expectWarnings('no element has that id');
    expect(texts(graph)).to.eql(['On ON #lever', '#lever no such activator', '#own']);
    expect(cardsOf(graph)[0].title).to.equal(stage.problems[0].message);
  });

  it('reports a missing script once, draws it when it comes, and lets go of a stage that is removed', async () => {
    const { graph, stage } = await graphOf('');
    await nextTask();
    expectWarnings('<flow-graph> for="story": no element has that id');
    stage.innerHTML = LEVEL;
    await new Promise((resolve) => graph.addEventListener('load', resolve));
    expect(texts(graph, 'gate')).to.eql(['OFF']);
    stage.remove();
    await nextTask();
    expect(cardsOf(graph)).to.eql([]);
  });

  it('is laid out when it is first shown', async () => {
    const { graph } = await graphOf(LEVEL, 'for="story" hidden');
    graph.hidden = false;
    await frames(3);
    expect(wiresOf(graph, 'flow')).to.have.length(2);
  });

  it("lets the page's CSS style its parts", async () => {
    const { graph, stage, power, terminal } = await graphOf();
    const parts = ['node', 'running', 'gate', 'value', 'controls'];
    const style = graph.parentNode.appendChild(document.createElement('style'));
    style.textContent = parts.map((part, i) => `flow-graph::part(${part}) { order: ${i + 1} }`).join('');
    for (const activator of [power, terminal]) {
      activator.activate();
      play(stage, 2);
    }
    expect(parts.map((part) => getComputedStyle(cardsOf(graph, part)[0]).order)).to.eql(['1', '2', '3', '4', '5']);
  });

  it('pans sideways by wheel, never scrolls the page, and ignores a finger that is elsewhere', async () => {
    const { graph, stage } = await graphOf();
    const start = boxOf(graph);
    const scroll = (options) =>
      cardsOf(graph)[0].dispatchEvent(new WheelEvent('wheel', { ...options, bubbles: true, cancelable: true }));
    expect(scroll({ deltaX: 25 })).to.equal(false);
    expect(boxOf(graph).x - start.x).to.be.closeTo(-25, 0.5);

    const at = within(graph, 0.1, 0.1);
    await touch.down(1, within(stage, 0.5, 0.1));
    await touch.down(2, at);
    await touch.move(2, { x: at.x + 60, y: at.y });
    await frames(2);
    expect(boxOf(graph).x - start.x).to.be.closeTo(35, 0.5);
    expect(boxOf(graph).width).to.be.closeTo(start.width, 0.01);
  });

  it('pans and zooms by mouse, wheel, keys and fingers, and keeps those keys from the game', async () => {
    const { graph, stage } = await graphOf();
    const start = boxOf(graph);
    const at = within(graph, 0.1, 0.1);
    await mouse.move(at);
    await mouse.down();
    await mouse.move({ x: at.x + 30, y: at.y + 20 });
    await mouse.up();
    expect(boxOf(graph).x - start.x).to.be.closeTo(30, 0.5);
    await keyPress('ArrowDown');
    stage.step();
    expect(boxOf(graph).y - start.y).to.be.closeTo(20 - 48, 0.5);
    expect(stage.input.pressed('move')).to.equal(false);
    await keyPress('Equal');
    expect(boxOf(graph).width / start.width).to.be.closeTo(1.25, 0.01);
    await keyPress('Digit0');
    expect(boxOf(graph).toJSON()).to.eql(start.toJSON());

    const scroll = { deltaY: -400, clientX: start.x, clientY: start.y, bubbles: true };
    cardsOf(graph)[0].dispatchEvent(new WheelEvent('wheel', scroll));
    expect(boxOf(graph).width / start.width).to.be.closeTo(2, 0.01);
    expect(boxOf(graph).x).to.be.closeTo(start.x, 1.5);

    await touch.down(1, within(graph, 0.2, 0.5));
    await touch.down(2, within(graph, 0.8, 0.5));
    await touch.move(2, within(graph, 0.5, 0.5));
    expect(boxOf(graph).width / start.width).to.be.closeTo(1, 0.02);
  });
});
