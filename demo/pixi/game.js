/* global PIXI */
// PixiJS owns the loop, the scenery, the imps, the aim and the rules. The stage adds the cannon, the towers and physics.
const stage = document.querySelector('hybrid-stage');
const [side, ground, camera, end] = ['side', 'ground', 'camera', 'end'].map((id) => document.getElementById(id));

const METRE = 40;
const FROM_2D = { from: '2d', pixelsPerMetre: METRE };
const FROM_3D = { from: '3d', pixelsPerMetre: METRE };
const GRAVITY = 9.81 * METRE;
const RULES = { shots: 4, speed: 14 * METRE, secondsToSettle: 5 };
const STOREY = 2.1;
const TOWERS = [
  { x: 0.5, storeys: 1, color: '#f4ede0' },
  { x: 4.5, storeys: 3, color: '#ef8a6f' },
  { x: 8.5, storeys: 2, color: '#f4ede0' },
];

const app = new PIXI.Application();
const world = new PIXI.Container();
const cannon = new PIXI.Container({ x: -8.5 * METRE, y: -1.1 * METRE });
const sight = new PIXI.Graphics();
const aim = { x: 4.5 * METRE, y: -4 * METRE };
/** The stage's camera leads, so a shake moves the 2D scenery too. */
const view = { x: 0, y: 0, zoom: 1 };
const game = { imps: new Set(), puffs: new Set(), shots: 0, quiet: 0 };

function paintScenery() {
  const pen = new PIXI.Graphics().circle(-230, -390, 70).fill({ color: '#fff7d6', alpha: 0.4 });
  pen.circle(-230, -390, 48).fill('#fff3b8');
  for (let i = -4; i <= 4; i++) {
    const [x, y] = [i * 260 - 90, -330 - 70 * Math.sin(i * 2.4)];
    pen
      .roundRect(x - 70, y, 140, 30, 15)
      .circle(x - 18, y + 2, 26)
      .circle(x + 22, y + 6, 20)
      .fill('white');
  }
  for (let i = -6; i <= 6; i++) pen.ellipse(i * 330 + 60, -40, 250, 130 + 50 * Math.sin(i * 1.9)).fill('#a3d5cf');
  for (let i = -6; i <= 6; i++) pen.ellipse(i * 290 - 90, -40, 220, 70 + 25 * Math.cos(i * 2.7)).fill('#8fcf8f');
  pen.rect(-3000, -55, 6000, 3000).fill('#7cc760').rect(-3000, 50, 6000, 3000).fill('#6bb954');
  for (let i = 0; i < 140; i++)
    pen.circle(((i * 733) % 1400) - 700, 35 + ((i * i * 37) % 520), 3).fill(i % 3 ? 'white' : '#ffe680');
  return pen;
}

function paintImp() {
  const pen = new PIXI.Graphics().poly([-17, -10, -15, -30, -4, -16]).poly([17, -10, 15, -30, 4, -16]).fill('#ffd23f');
  pen.roundRect(-19, -19, 38, 37, 11).fill('#8a4fd8');
  for (const x of [-8, 8])
    pen
      .circle(x, -4, 6)
      .fill('white')
      .circle(x - 2, -3, 3)
      .fill('#162234');
  return pen.roundRect(-7, 7, 14, 4, 2).fill('#162234');
}

function puff({ x, y }, color) {
  for (let i = 0; i < 10; i++) {
    const dot = world.addChild(new PIXI.Graphics({ x, y, rotation: i * 0.63 }).circle(12, 0, 7).fill(color));
    game.puffs.add(dot);
  }
}

function showImp(body) {
  const imp = world.addChild(paintImp());
  side.link(body, imp, FROM_3D);
  game.imps.add(imp);
  body.addEventListener('collision-start', ({ detail: { other } }) => {
    if (!(other === ground || other.matches('.ball')) || !game.imps.delete(imp)) return;
    puff(imp, '#8a4fd8');
    imp.destroy();
    body.despawn();
  });
}

/** Gives each imp's body its sprite: at the start, and after a load, which spawns the bodies anew. */
function carryOn(shots) {
  for (const imp of game.imps) imp.destroy();
  Object.assign(game, { imps: new Set(), shots, quiet: 0 });
  for (const body of stage.querySelectorAll('.imp:not(:state(gone))')) showImp(body);
  end.hidden = true;
}

function start() {
  const addImp = (x, y) => stage.spawn('imp', { position: [x, y + 0.45, 0] });
  stage.restart();
  for (const { x, storeys, color } of TOWERS) {
    for (let i = 0; i < storeys; i++) stage.spawn('storey', { position: [x, i * STOREY, 0], color });
    addImp(x, storeys * STOREY);
    if (storeys > 2) addImp(x, STOREY);
  }
  carryOn(RULES.shots);
}

/** The throw that passes through the aim. */
function shot() {
  const [x, y] = [aim.x - cannon.x, aim.y - cannon.y];
  const seconds = Math.max(Math.sqrt(x * x + y * y) / RULES.speed, 0.2);
  return { x: x / seconds, y: y / seconds - (GRAVITY * seconds) / 2, seconds };
}

function fire() {
  if (!game.shots || !end.hidden) return;
  const { x, y } = shot();
  stage.spawn('ball', { position: [cannon.x / METRE, -cannon.y / METRE, 0], velocity: [x / METRE, -y / METRE, 0] });
  puff(world.toLocal({ x: 75, y: 0 }, cannon), 'white');
  camera.shake(0.6, 0.35);
  game.shots--;
  game.quiet = 0;
}

function update(seconds) {
  const { x, y, seconds: flight } = shot();
  cannon.rotation = HybridStage.atan2(y, x) * PIXI.DEG_TO_RAD;
  sight.clear().circle(aim.x, aim.y, 16).stroke({ color: '#162234', width: 3, alpha: 0.7 });
  for (let t = 0.15; t < flight; t += 0.06)
    sight.circle(cannon.x + x * t, cannon.y + y * t + (GRAVITY * t * t) / 2, 3.5);
  sight.fill({ color: '#162234', alpha: 0.45 });
  for (const dot of game.puffs) {
    dot.pivot.x -= 110 * seconds;
    if ((dot.alpha -= 2 * seconds) <= 0 && game.puffs.delete(dot)) dot.destroy();
  }

  // The lens widens on a narrow screen until 23 m fit across it.
  const metresHigh = Math.max(13, (23 * app.screen.height) / app.screen.width);
  camera.fov = (2 * Math.atan(metresHigh / 2 / camera.position.z) * 180) / Math.PI;
  stage.advance(seconds);
  world.position.set(app.screen.width / 2, app.screen.height / 2);
  world.pivot.set(view.x, view.y);
  world.scale.set(view.zoom);

  game.quiet += seconds;
  document.querySelector('#score').textContent = `Imps ${game.imps.size} · Shots ${game.shots}`;
  if (end.hidden && (!game.imps.size || (!game.shots && game.quiet > RULES.secondsToSettle))) {
    end.firstElementChild.textContent = game.imps.size ? 'Out of shots' : 'The hill is yours';
    end.hidden = false;
    end.lastElementChild.focus();
  }
}

function aimAt({ clientX, clientY }) {
  const point = side.pointAt(clientX, clientY);
  if (point) Object.assign(aim, { x: point.x * METRE, y: point.y * METRE });
}

async function main() {
  const holder = document.querySelector('#game');
  const options = { resizeTo: holder, background: '#8fd0f5', antialias: true, autoDensity: true };
  await Promise.all([stage.ready, app.init({ ...options, resolution: Math.min(devicePixelRatio, 2) })]);
  holder.append(app.canvas);
  app.stage.addChild(world).addChild(paintScenery(), sight, cannon);
  side.link(document.querySelector('#barrel'), cannon, FROM_2D);
  side.linkCamera(view, FROM_3D);
  start();
  stage.addEventListener('state-save', ({ detail }) => (detail.data.shots = game.shots));
  stage.addEventListener('state-load', ({ detail }) => carryOn(detail.data.shots));

  holder.addEventListener('pointermove', aimAt);
  holder.addEventListener('pointerup', (event) => {
    aimAt(event);
    fire();
  });
  addEventListener('keydown', ({ code, repeat }) => {
    aim.x += 20 * ((code === 'ArrowRight') - (code === 'ArrowLeft'));
    aim.y += 20 * ((code === 'ArrowDown') - (code === 'ArrowUp'));
    if (code === 'Space' && !repeat) fire();
  });
  end.lastElementChild.addEventListener('click', start);
  app.ticker.add(({ deltaMS }) => update(deltaMS / 1000));
}

main();
