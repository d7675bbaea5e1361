/* global Phaser */
/* exported PARK, POND, TREES, ROUNDS, pairs, heading, alongTrack, paintPark */
// The park and its rounds, in pixels.

const PARK = { width: 1800, height: 1300 };
const POND = { x: 900, y: 600, radius: 130 };

const pairs = (list) => list.flatMap((x, i) => (i % 2 ? [] : [[x, list[i + 1]]]));
/** The direction at an angle in radians. Unlike `Math.sin`, the kit's sine is the same in every browser. */
const heading = (angle) =>
  new Phaser.Math.Vector2(HybridStage.cos(Phaser.Math.RadToDeg(angle)), HybridStage.sin(Phaser.Math.RadToDeg(angle)));
const alongTrack = (angle, out = 0) => [900 + (520 + out) * heading(angle).x, 620 + (330 + out) * heading(angle).y];

const TREES = pairs([680, 690, 1120, 560, 900, 120, 230, 200, 1600, 180, 1660, 760, 150, 640, 280, 1130, 1500, 1160]);

/** A triangle of skittles that points west. */
const rack = (x, y, rows) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: row + 1 }, (_, i) => [x + 45 * row, y + 52 * i - 26 * row]),
  ).flat();
const curve = (from, count, out) => Array.from({ length: count }, (_, i) => alongTrack(from + 0.16 * i, out));

const ROUNDS = [
  { seconds: 30, geese: 0, skittles: [rack(1080, 920, 4), rack(560, 350, 3)] },
  { seconds: 26, geese: 2, skittles: [curve(-0.7, 9), rack(420, 830, 3), rack(760, 290, 3)] },
  { seconds: 25, geese: 4, skittles: [rack(1450, 330, 3), rack(380, 250, 3), rack(420, 1080, 3), curve(0.4, 7)] },
  { seconds: 24, geese: 6, skittles: [curve(0.2, 6, 170), curve(2.2, 6, -90), curve(3.6, 6, 130), rack(1210, 700, 4)] },
  {
    seconds: 27,
    geese: 9,
    skittles: [rack(1540, 960, 3), rack(1380, 200, 3), rack(150, 400, 3), rack(620, 1150, 3), curve(3.5, 14)],
  },
];

/** Paints the ground once, into a texture. */
function paintPark(scene) {
  const pen = scene.make.graphics();
  const random = new Phaser.Math.RandomDataGenerator(['flowers']);
  for (let x = 0; x < PARK.width; x += 100)
    pen.fillStyle(x % 200 ? 0x7cc760 : 0x72be58).fillRect(x, 0, 100, PARK.height);
  for (let i = 0; i < 150; i++) {
    const [x, y] = [random.between(0, PARK.width), random.between(0, PARK.height)];
    pen.fillStyle(random.pick([0xffffff, 0xffb3c7, 0x5fae4e, 0x5fae4e]));
    for (const [across, down] of pairs([-4, 0, 4, 0, 0, -4, 0, 4])) pen.fillCircle(x + across, y + down, 3.5);
    pen.fillStyle(0xffe680).fillCircle(x, y, 2.5);
  }

  const lap = (out) =>
    Array.from({ length: 96 }, (_, i) => new Phaser.Math.Vector2(...alongTrack((i * Math.PI) / 48, out)));
  const band = (from, to, colorOf) => {
    const [inner, outer] = [lap(from), lap(to)];
    inner.forEach((point, i) => {
      const [next, color] = [(i + 1) % 96, colorOf(i)];
      const corners = [point, outer[i], outer[next], inner[next]];
      pen.fillStyle(color).fillPoints(corners, true).lineStyle(1, color).strokePoints(corners, true);
    });
  };
  band(-92, 92, (i) => (i % 2 ? 0xe5484d : 0xffffff));
  band(-78, 78, () => 0x6b7590);
  band(-3, 3, (i) => (i % 2 ? 0x6b7590 : 0xffe680));
  for (let i = 0; i < 24; i++)
    pen
      .fillStyle(i % 2 ? 0xffffff : 0x252b38)
      .fillRect(780 + 19.5 * (i % 3), 872 + 19.5 * Math.floor(i / 3), 19.5, 19.5);

  for (const [color, more] of pairs([0xf0d9a4, 16, 0x8fdcf4, 0, 0x56bbe6, -16, 0x45a8dc, -60]))
    pen.fillStyle(color).fillCircle(POND.x, POND.y, POND.radius + more);
  for (const [across, down] of pairs([-70, -30, -40, -72, 62, 48, 20, 84])) {
    pen
      .fillStyle(0x3f9e52)
      .slice(POND.x + across, POND.y + down, 17, across, across + 5.6)
      .fillPath();
    pen.fillStyle(0xffb3c7).fillCircle(POND.x + across - 3, POND.y + down - 3, 5);
  }
  pen.generateTexture('park', PARK.width, PARK.height).destroy();
  scene.add.image(0, 0, 'park').setOrigin(0);
}
