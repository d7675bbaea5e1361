import { mount } from './page.js';

/** The stage of a page in demo/, small and manual, with the rest of the page's body beside it. No script of it runs. */
export async function demoStage(name) {
  const html = await (await fetch(`/demo/${name}/index.html`)).text();
  const absolute = html.replace(/(?<= (?:src|texture|\w+-map)=")[^#"]+/g, (address) => `/demo/${name}/${address}`);
  const { body } = new DOMParser().parseFromString(absolute, 'text/html');
  body.querySelector('hybrid-stage').setAttribute('manual', '');
  body.querySelector('hybrid-stage').setAttribute('quality', 'low');
  const stage = mount(body.innerHTML).querySelector('hybrid-stage');
  await stage.ready;
  await stage.settled;
  return stage;
}

/** Steers the player to a point on the ground with `move`, under a camera that looks along −Z. */
export function walkTo(stage, player, x, z, done = () => false) {
  for (let steps = 0; ; steps++) {
    const at = player.worldPosition;
    const distance = Math.hypot(x - at.x, z - at.z);
    const there = distance < 0.2 || done();
    stage.input.set('move', there ? null : { x: (x - at.x) / distance, y: (at.z - z) / distance });
    if (there) return;
    if (steps > 600) throw new Error(`stuck at ${at.x} ${at.y} ${at.z} on the way to ${x} ${z}`);
    stage.step();
  }
}

/** Presses an action for one step, and lets it go for one. */
export function tap(stage, action, value = true) {
  for (const held of [value, null]) {
    stage.input.set(action, held);
    stage.step();
  }
}
