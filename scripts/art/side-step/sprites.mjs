import { Pixels } from './pixels.mjs';

const INK = 0x2b1b2e;
const FOX = { o: 0xf58a2e, d: 0xcf5f1e, w: 0xfff3dc, k: INK, p: 0xffb0a0, s: 0x2fc4d8, t: 0x1d8cae };
const HEAD = [
  '.dd......oo...',
  '.dpd....opo...',
  '.dppd..oppo...',
  '.doooooooooo..',
  'doooooooooooo.',
  'dooookooookoo.',
  'dooookooookoo.',
  'wwooooowwwwwwk',
  '.wwwwwwwwwwww.',
  '..wwwwwwwww...',
];
const TAIL = ['ww....', 'wwoo..', 'wooood', '.ooodd', '..ddd.'];

/** @param feet - For the far foot and the near one: how far it is ahead and how far it is lifted. */
function fox({ bob = 0, tail = 0, scarf = 0, arm = 0, feet = [-2, 0, 2, 0] }) {
  const foot = (picture, ahead, lift, color) =>
    picture.box(11 + Math.round(ahead / 2), 18, 2, 3, color).box(11 + ahead, 21 - lift, 3, 2, 0x6b3a2a);
  const picture = new Pixels(24).stamp(2, 14 + bob + tail, TAIL, FOX);
  foot(picture, feet[0], feet[1], FOX.d);
  foot(picture, feet[2], feet[3], FOX.o);
  return picture
    .oval(12, 16.5 + bob, 4.2, 4, FOX.o)
    .oval(13.5, 17 + bob, 2.2, 2.6, FOX.w)
    .box(10 + arm, 15 + bob, 2, 3, FOX.d)
    .stamp(6, 3 + bob, HEAD, FOX)
    .stamp(4, 11 + bob, [scarf ? 'ss' : '', scarf ? '.tssssssssss' : '...sssssssss', '..tt.tttttt'], FOX)
    .outline(INK);
}

function coin(across) {
  const picture = new Pixels(16).oval(8, 8, across, 6, 0xe89a1c).oval(7.5, 7.5, across - 0.6, 5.2, 0xffd83d);
  if (across > 3) picture.box(7, 5, 2, 6, 0xe89a1c).box(Math.round(9 - across), 5, 1, 3, 0xfffbd6);
  return picture.outline(0x7a4410);
}

function slime(squash) {
  const [across, down] = [6 + squash * 0.5, 9 - squash];
  const eyes = 9 + Math.round(squash / 2);
  return new Pixels(16)
    .shade(
      (x, y) => y < 15 && ((x - 7.5) / across) ** 2 + ((y - 13.5) / down) ** 2 <= 1 && (y > 12 ? 0x8a3fc4 : 0xb765ee),
    )
    .box(5, 7 + squash, 2, 1, 0xecd0ff)
    .stamp(5, eyes, ['ww..ww', 'wk..kw'], { w: 0xffffff, k: INK })
    .outline(INK);
}

function flag(phase) {
  const ripple = (x) => Math.round(Math.sin(x / 3 - (phase * Math.PI) / 2) * Math.min(1.4, x / 6));
  const cloth = (x, y) => x < 23 && Math.abs(y - 7.5 - ripple(x)) < 5.8 - x / 4.4;
  const colorAt = (x, y) => (Math.abs(y - 7.5 - ripple(x)) < 1 ? 0xfff3dc : ripple(x) > 0 ? 0xd2304a : 0xf2485c);
  return new Pixels(24, 16).shade((x, y) => cloth(x, y) && colorAt(x, y)).outline(INK);
}

function bee(flap) {
  const stripes = (x, y) => ((x - 7.5) / 6) ** 2 + ((y - 9.5) / 4.2) ** 2 <= 1 && (x > 5 && x % 4 > 1 ? INK : 0xffb52e);
  return new Pixels(16)
    .oval(7, 4 + flap, 2, 3 - flap, 0xe6f7ff)
    .oval(11, 4 + flap, 2, 3 - flap, 0xbfe6ff)
    .shade(stripes)
    .stamp(3, 7, ['kk', 'wk', 'kw'], { w: 0xffffff, k: INK })
    .outline(INK);
}

function spring(height) {
  const coil = (x, y) => y > 15 - height && x > 3 + (y % 2) && x < 12 - (y % 2) && (y % 2 ? 0x7d869e : 0xe4e9f5);
  return new Pixels(16)
    .shade(coil)
    .box(2, 13 - height, 12, 3, 0xf2485c)
    .box(3, 13 - height, 10, 1, 0xffb0a0)
    .outline(INK);
}

const lantern = (glass) =>
  new Pixels(16, 32)
    .box(7, 12, 2, 20, 0x93603f)
    .box(4, 5, 8, 7, glass)
    .stamp(3, 2, ['....kk', '..kkkkkk', 'kkkkkkkkkk'], { k: 0x6b3a2a })
    .box(4, 12, 8, 1, 0x6b3a2a)
    .outline(INK);

function crate() {
  const frame = (x, y) => Math.min(x, y, 15 - x, 15 - y) < 2 || Math.abs(x - y) < 2;
  const edge = (x, y) => x % 15 === 0 || y % 15 === 0;
  return new Pixels(16).shade((x, y) => (edge(x, y) ? 0x6b3a2a : frame(x, y) ? 0xf0c080 : y % 4 ? 0xc98f52 : 0x93603f));
}

const HEART = ['.rrr.rrr.', 'rwwrrrrrr', 'rwrrrrrrr', 'rrrrrrrrr', '.rrrrrrr.', '..rrrrr..', '...rrr...', '....r....'];

export const sprites = {
  // Standing, running, rising, falling.
  hero: [
    fox({}),
    fox({ bob: 1, tail: -1 }),
    fox({ feet: [4, 1, -5, 1], arm: 2, scarf: 1, tail: -1 }),
    fox({ feet: [0, 0, -2, 2], bob: 1, tail: -2 }),
    fox({ feet: [-5, 1, 4, 1], arm: -2, scarf: 1, tail: -1 }),
    fox({ feet: [-2, 2, 0, 0], bob: 1 }),
    fox({ feet: [-4, 0, 3, 2], bob: -1, arm: 3, tail: 2 }),
    fox({ feet: [-3, 2, 4, 0], bob: -1, arm: -3, tail: -3, scarf: 1 }),
  ],
  coin: [6, 5, 3.2, 1.4, 3.2, 5].map(coin),
  slime: [0, 1, 2, 1].map(slime),
  bee: [0, 1].map(bee),
  spring: [5, 11].map(spring),
  lantern: [0x7d869e, 0xffe86b].map(lantern),
  crate: [crate()],
  heart: [new Pixels(13).stamp(2, 3, HEART, { r: 0xf2485c, w: 0xffffff }).outline(INK)],
  flag: [0, 1, 2, 3].map(flag),
};
