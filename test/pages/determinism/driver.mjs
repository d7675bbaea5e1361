import { racer } from '../hill-rally-driver.mjs';

// These functions run in a demo's page, so each must be self-contained.

/** Before the page's own scripts: gives every loop on it, the stage's or another engine's, a clock that `run` advances. */
export function takeClock() {
  const waiting = new Map();
  let [now, requests] = [0, 0];
  window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  performance.now = () => now;
  window.passFrame = (milliseconds) => {
    now += milliseconds;
    for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
  };
}

/**
 * Plays as a keen newcomer does, with the keys that the page has bound: it heads for one thing after another, and tries
 * all the other keys on the way. It decides once per step, from the game's state and its own seeded random numbers.
 */
function keyboardPlayer(stage) {
  const CODES = { ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Space: 32 };
  let seed = 8;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const held = new Set();
  const hold = (code, down) => {
    if (!code || held.has(code) === down) return;
    held[down ? 'add' : 'delete'](code);
    const init = { code, keyCode: CODES[code], bubbles: true, cancelable: true };
    document.body.dispatchEvent(new KeyboardEvent(down ? 'keydown' : 'keyup', init));
  };
  const ways = ['leftKeys', 'rightKeys', 'upKeys', 'downKeys'];
  const { actions } = stage.input.bindings;
  const move = actions.find(({ name, player }) => name === 'move' && player === 1);
  const others = actions
    .filter((entry) => entry !== move)
    .flatMap((entry) => ['keys', ...ways].flatMap((field) => entry[field]?.slice(0, 1) ?? []));
  let goal = null;

  return (step) => {
    const hero = stage.querySelector('player-control')?.parentElement ?? stage.querySelector('#kart');
    if (step % 150 === 0 || goal?.gone) {
      const things = [...stage.querySelectorAll('trigger-zone, destroyable-prop, rigid-body, character-body')].filter(
        (thing) => !thing.gone && !hero?.contains(thing) && !thing.matches('rigid-body[type=fixed]'),
      );
      goal = things[Math.floor(random() * things.length)];
    }
    if (step % 6) return;
    const [from, to] = [hero?.worldPosition, goal?.worldPosition];
    const [x, z] = from && to ? [to.x - from.x, to.z - from.z] : [random() - 0.5, random() - 0.5];
    [-x, x, -z, z].forEach((gap, i) => hold(move[ways[i]]?.at(-1), gap > 0.3));
    for (const code of others) hold(code, random() < (held.has(code) ? 0.6 : 0.08));
  };
}

/** Once in each frame: presses the stage's buttons, and clicks and drags its bodies where they are drawn. */
function pointerPlayer(stage) {
  let seed = 5;
  const pick = (selector) => {
    const all = [...stage.querySelectorAll(selector)].filter(({ gone, broken }) => !gone && !broken);
    return all[(seed = (seed * 48271) % 2147483647) % all.length];
  };
  const send = (type, { x, y }) => {
    const { left, top } = stage.getBoundingClientRect();
    stage.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y, bubbles: true }));
  };
  let from, to;
  return (step) => {
    const [turn, moment] = [Math.floor(step / 240), step % 240];
    if (step === 100) stage.querySelector('button[commandfor]:not([command="--restart"])')?.click();
    if (moment === 120) {
      from = stage.project(pick('destroyable-prop, rigid-body:not([type=fixed])').worldPosition);
      to = turn % 2 ? from : stage.project(pick('prefab-copy').worldPosition);
      send('pointerdown', from);
    } else if (moment > 120 && moment <= 160) {
      const share = (moment - 120) / 40;
      send('pointermove', { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    } else if (moment === 180) send('pointerup', to);
  };
}

/** A script that gives a page all the players. */
export const PLAYERS = `window.players = { keyboard: ${keyboardPlayer}, pointer: ${pointerPlayer}, racer: ${racer} }`;

/** Plays a demo, live or from a recording. It returns the hash of every `every`th step, the counts of events, a save and a recording. */
export async function run(options) {
  const { steps, every, frames, quality, patient, drawn, pointer, record, file, engine, events, actions } = options;
  const stage = document.querySelector('hybrid-stage');
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  stage.quality = quality;
  await stage.ready;
  if (patient) await stage.settled;
  while (engine && !window.eval(engine.ready)) await pause(10);
  if (engine) window.eval(engine.painter).render = () => undefined;

  // Drawing in software takes far longer than playing. Off screen, frames do everything but draw; a few are drawn anyway.
  stage.style.translate = '0 200vh';
  await new Promise((resolve) => {
    new IntersectionObserver((entries) => entries.at(-1).isIntersecting || setTimeout(resolve)).observe(stage);
  });

  if (file) await stage.replay(Uint8Array.from(file));
  const recording = record && stage.record();
  const keys = file ? null : window.players[options.player ?? 'keyboard'](stage);
  const point = file || !pointer ? null : window.players.pointer(stage);
  const start = stage.hash();
  const hashes = [];
  window.look = () => ({
    tick: stage.tick,
    vars: JSON.stringify({ ...stage.vars }),
    things: [...stage.querySelectorAll('rigid-body, character-body, destroyable-prop, trigger-zone')].map((thing) =>
      [thing.localName, thing.gone, thing.broken, Object.values(thing.worldPosition).map(Math.fround)].join(),
    ),
  });
  let saved = null;
  const counts = Object.fromEntries(events.map((type) => [type, 0]));
  for (const type of events) addEventListener(type, () => counts[type]++, { capture: true });
  // A long last frame takes extra steps. A key pressed in one of those would still be pending in `resume`.
  const onStep = () => {
    const step = hashes.push((hashes.length + 1) % every ? '' : stage.hash()) - 1;
    if (step < steps) keys?.(step);
    actions?.forEach((name, i) => stage.input.set(name, step < steps - 1 && step % (60 + 37 * i) < 30));
  };
  addEventListener('step', onStep, { capture: true });

  window.passFrame(0);
  for (let frame = 1, idle = 0; hashes.length < steps; frame++) {
    const before = hashes.length;
    point?.(before);
    if (!file && stage.paused) {
      // A game with no button for a restart is left by the main button of its screen.
      (stage.querySelector('[command="--restart"]') ?? stage.querySelector('[pause]:state(open) button')).click();
      await pause(0);
    }
    window.passFrame(frames[frame % frames.length]);
    if (drawn && Math.floor((before + 1200) / 1800) < Math.floor((hashes.length + 1200) / 1800)) stage.draw();
    if (stage.matches(':state(loading)')) await stage.settled;
    // A stage that waits for the nav mesh's worker needs real time.
    else if (idle > 10) await pause(20);
    else if (frame % 100 === 0) await pause(0);
    if (!saved && hashes.length >= 300 && !stage.paused) {
      const bytes = stage.save();
      saved = { seen: window.look(), file: [...(await bytes)] };
    }
    idle = hashes.length > before ? 0 : idle + 1;
    if (idle > 1000) throw new Error(`The stage stopped stepping after ${before} steps.`);
  }
  removeEventListener('step', onStep, { capture: true });
  return {
    hashes: hashes.slice(0, steps),
    start,
    saved,
    counts,
    pictures: stage.stats.frames,
    file: recording && [...(await recording.stop())],
  };
}

/** After `run`: loads a save and steps on from it with no input, and then restarts. */
export async function resume(file) {
  const stage = document.querySelector('hybrid-stage');
  stage.noInput = true;
  // A best result is in the hash, and outlasts a load and a restart.
  for (const variable of stage.querySelectorAll('flow-var[persist]')) variable.forget();
  await stage.load(Uint8Array.from(file));
  const seen = window.look();
  stage.step(60);
  await stage.settled;
  const hash = stage.hash();
  stage.restart();
  await stage.settled;
  return { seen, hash, restarted: stage.hash() };
}
