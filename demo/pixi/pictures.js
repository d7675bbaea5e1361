/* global PIXI */
/* exported paintScenery, paintImp */
// What PixiJS draws, in pixels. The ground is at y = 0.

/** From the sky's top down to the grass. */
const HOURS = {
  day: {
    sky: ['#3f9be8', '#cdeefb'],
    sun: '#fff3b8',
    cloud: 'white',
    land: ['#a9cfe6', '#8fcf9f', '#7cc760', '#62b04f'],
  },
  dusk: {
    sky: ['#6a5bc4', '#ffc58f'],
    sun: '#fff0c4',
    cloud: '#ffd9cf',
    land: ['#c590b4', '#8aa878', '#7fae58', '#5f944b'],
  },
  night: {
    sky: ['#141a4a', '#5a5fb0'],
    sun: '#f4f1ff',
    cloud: '#6f74bd',
    land: ['#454a94', '#37687a', '#3f8266', '#2f6a58'],
  },
};

function paintScenery(pen, hour) {
  const { sky, sun, cloud, land } = HOURS[hour];
  const [mountains, hills, grass, near] = land;
  const colorStops = sky.map((color, offset) => ({ color, offset }));
  pen.clear().rect(-3000, -3000, 6000, 2400).fill(sky[0]);
  pen.rect(-3000, -620, 6000, 620).fill((HOURS[hour].gradient ??= new PIXI.FillGradient({ colorStops })));
  if (hour === 'night') {
    for (let i = 0; i < 160; i++) pen.circle(((i * 733) % 1400) - 700, -230 - ((i * i * 37) % 900), 1 + (i % 2));
    pen.fill(sun);
  }
  pen.circle(-290, -330, 58).fill({ color: sun, alpha: 0.3 }).circle(-290, -330, 40).fill(sun);
  for (let i = -6; i <= 6; i++) {
    const [x, y] = [i * 150 - 20, (i % 2 ? -640 : -340) - 70 * Math.sin(i * 2.4)];
    pen
      .roundRect(x - 70, y, 140, 30, 15)
      .circle(x - 18, y + 2, 26)
      .circle(x + 22, y + 6, 20)
      .fill(cloud);
  }
  for (let i = -6; i <= 6; i++) {
    const [x, y] = [i * 230 + 60, -215 - 45 * Math.sin(i * 1.9)];
    pen.poly([x - 240, y + 240, x, y, x + 240, y + 240]).fill(mountains);
    pen.poly([x - 36, y + 36, x, y, x + 36, y + 36, x + 14, y + 28, x, y + 42, x - 14, y + 28]).fill(cloud);
  }
  for (let i = -6; i <= 6; i++) pen.ellipse(i * 290 - 90, -40, 220, 65 + 25 * Math.cos(i * 2.7)).fill(hills);
  for (let i = 0; i < 60; i++) {
    const [x, y] = [((i * 377) % 2400) - 1200, -50 - ((i * 13) % 22)];
    pen.poly([x - 11, y, x, y - 36, x + 11, y]).fill({ color: near, alpha: 0.7 });
  }
  pen.rect(-3000, -50, 6000, 3000).fill(grass);
  for (let i = -8; i <= 8; i++) pen.ellipse(i * 260, 110, 200, 55 + 12 * Math.sin(i * 2));
  pen.rect(-3000, 110, 6000, 3000).fill(near);
  for (let i = 0; i < 140; i++)
    pen.circle(((i * 733) % 1400) - 700, 40 + ((i * i * 37) % 620), 3).fill(i % 3 ? cloud : '#ffe680');
}

function paintImp(flies) {
  // It is drawn a little high, or the floor that it stands on would cover its feet.
  const pen = new PIXI.Graphics({ pivot: { x: 0, y: 6 } });
  if (flies)
    for (const x of [-1, 1]) pen.poly([15 * x, -6, 50 * x, -26, 44 * x, 6, 34 * x, -1, 17 * x, 12]).fill('#e85aa8');
  pen.poly([-17, -10, -15, -30, -4, -16]).poly([17, -10, 15, -30, 4, -16]).fill('#ffd23f');
  pen.roundRect(-19, -19, 38, 37, 11).fill('#9a4fe8').stroke({ color: '#2b2350', width: 2 });
  for (const x of [-8, 8])
    pen
      .circle(x, -4, 6)
      .fill('white')
      .circle(x - 2, -3, 3)
      .fill('#162234');
  return pen.roundRect(-8, 6, 16, 6, 3).fill('#162234').poly([-5, 6, -3, 11, -1, 6]).fill('white');
}
