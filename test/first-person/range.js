import { byId, listen, stageOf } from '../support/page.js';

export const shooter = (player, position, inside = '') => `
  <character-body id="p${player}" position="${position}"><player-control player="${player}"></player-control>
    <stage-camera id="eyes${player}" mode="first-person" fov="70" blend="0">${inside}</stage-camera>
    <ray-cast id="gun${player}" aim event="action-press" from="hybrid-stage"
      test="event.action == 'fire' && event.player == ${player}" push="3"></ray-cast>
  </character-body>`;

/** A wall ahead, and a crate to the right at eye height. */
export const TARGETS = `<ground-plane></ground-plane><input-action name="fire" pointer="primary"></input-action>
  <rigid-body id="wall" type="fixed" position="0 5 -6" size="30 10 1" color="blue"></rigid-body>
  <rigid-body id="crate" position="6 1.62 0" gravity-scale="0" color="green"></rigid-body>`;

export async function rangeOf(inside = '', more = '') {
  const stage = await stageOf(TARGETS + shooter(1, '0 0.9 0', inside) + more, 'background="black"');
  stage.step();
  stage.draw();
  return { stage, hits: listen(stage, 'ray-hit'), ...byId(stage) };
}

/** Turns the view right and down, in degrees, by dragging a finger. */
export function turn(stage, right, down = 0) {
  const picture = stage.shadowRoot.querySelector('[part=picture]');
  const { left, top } = stage.getBoundingClientRect();
  const send = (type, x, y) => {
    const at = { clientX: left + 100 + x / 0.35, clientY: top + 90 + y / 0.35 };
    picture.dispatchEvent(new PointerEvent(type, { ...at, pointerType: 'touch', bubbles: true, composed: true }));
  };
  send('pointerdown', 0, 0);
  send('pointermove', right, down);
  send('pointerup', right, down);
}

export function fire(stage, step = () => stage.step()) {
  for (const down of [true, false]) {
    stage.input.set('fire', down);
    step();
  }
}
