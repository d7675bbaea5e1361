import { Pixels, noise } from './pixels.mjs';

export const TILE = 16;
const GREEN = { light: 0x9be256, middle: 0x6cc644, dark: 0x3f9a3c, shadow: 0x2c7338 };

function dirt(seed) {
  const picture = new Pixels(TILE).shade((x, y) => (noise(x >> 1, y >> 1, seed) > 0.85 ? 0xb0744a : 0xc28655));
  const [x, y] = [3 + Math.floor(noise(0, 0, seed) * 8), 7 + Math.floor(noise(1, 0, seed) * 5)];
  return picture.box(x, y, 3, 2, 0x93603f).box(x, y - 1, 2, 1, 0xdcaa78);
}

function grass(seed) {
  const depth = (x) => 4 + Math.round(Math.abs(Math.sin(((x + 0.5) * Math.PI) / 8)) * 2);
  return dirt(seed).shade((x, y) => {
    if (y < 2) return GREEN.light;
    return y < depth(x) ? GREEN.middle : y === depth(x) ? GREEN.dark : y === depth(x) + 1 && 0x93603f;
  });
}

function stone() {
  const joint = (x, y) => y % 8 === 7 || x === (y < 8 ? 15 : 7);
  return new Pixels(TILE).shade((x, y) =>
    joint(x, y) ? 0x9a8f8a : y % 8 < 2 ? 0xf0e6d6 : noise(x, y) > 0.9 ? 0xc4b8a8 : 0xd8ccba,
  );
}

function flowers(color) {
  const palette = { c: color, y: 0xffd83d, g: GREEN.dark };
  const flower = ['.c.', 'cyc', '.c.', '.g.', 'gg.', '.g.', '.gg', '.g.'];
  return new Pixels(TILE).stamp(3, 8, flower, palette).stamp(10, 10, flower, palette);
}

function bush() {
  return new Pixels(TILE)
    .oval(5, 14, 4, 5, GREEN.dark)
    .oval(10, 13, 5, 6.5, GREEN.dark)
    .oval(9, 10.5, 3, 3, GREEN.middle)
    .oval(4, 12, 2, 2, GREEN.middle)
    .outline(GREEN.shadow);
}

function sign() {
  return new Pixels(TILE)
    .box(7, 10, 2, 6, 0x93603f)
    .box(2, 3, 12, 7, 0xdcaa78)
    .stamp(4, 4, ['.....k', '......k', 'kkkkkkkk', '......k', '.....k'], { k: 0x6b3a2a })
    .outline(0x6b3a2a);
}

export const tiles = {
  grass: grass(1),
  'other grass': grass(2),
  dirt: dirt(3),
  'other dirt': dirt(4),
  stone: stone(),
  tuft: new Pixels(TILE).stamp(4, 12, ['..g', 'g.g..g', 'g.g.g..g', '.ggg.g.g'], { g: GREEN.dark }),
  daisies: flowers(0xffffff),
  poppies: flowers(0xf2485c),
  bush: bush(),
  sign: sign(),
};
