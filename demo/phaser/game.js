/* global Phaser */
// Phaser owns the loop, the input, the camera, the kart's movement and the rules. The stage adds what stands up.
const stage = document.querySelector('hybrid-stage');
const ground = document.querySelector('#ground');
const end = document.querySelector('#end');

const METRE = 40;
const FROM_2D = { from: '2d', pixelsPerMetre: METRE };
const FROM_3D = { from: '3d', pixelsPerMetre: METRE };
const PARK = { width: 1800, height: 1300 };
const POND = { x: 900, y: 560, radius: 130 };
const RULES = { goal: 20, seconds: 30, coinSeconds: 3, speed: 380 };
const RACKS = [1230, 880, 1330, 400, 560, 380, 480, 860];
const TREES = [
  700, 700, 1110, 640, 900, 150, 230, 200, 1600, 180, 1640, 760, 170, 640, 280, 1130, 1500, 1140, 760, 1170,
];

const pairs = (list) => list.flatMap((x, i) => (i % 2 ? [] : [[x, list[i + 1]]]));
const alongTrack = (angle) => [900 + 520 * Math.cos(angle), 620 + 330 * Math.sin(angle)];

class Park extends Phaser.Scene {
  create() {
    this.paintPark();
    this.seconds = RULES.seconds;
    this.keys = this.input.keyboard.addKeys('UP,DOWN,LEFT,RIGHT,W,S,A,D');
    this.physics.world.setBounds(0, 0, PARK.width, PARK.height);

    // The kart is an Arcade body with no picture of its own: the 3D one follows it.
    this.kart = this.physics.add.existing(this.add.circle(900, 950, 36));
    this.kart.body.setCircle(36).setCollideWorldBounds(true);
    ground.link(document.querySelector('#kart'), this.kart, FROM_2D);

    for (const [x, y] of pairs(TREES)) {
      const trunk = this.physics.add.existing(this.add.circle(x, y, 22, 0x4a9440), true);
      this.physics.add.collider(this.kart, trunk);
      stage.spawn('tree', { position: [x / METRE, 0, y / METRE], rotation: [0, x, 0] });
    }

    for (const [x, y] of pairs(RACKS)) {
      for (const [across, down] of pairs([-45, 0, 0, -26, 0, 26, 45, -52, 45, 0, 45, 52]))
        stage.spawn('skittle', { position: [(x + across) / METRE, 0, (y + down) / METRE] });
    }
    this.ringSkittles(() => true);

    this.coins = [];
    for (let angle = 0.3; angle < 2 * Math.PI; angle += Math.PI / 3) {
      const coin = this.add.star(...alongTrack(angle), 8, 15, 19, 0xffd23f).setStrokeStyle(3, 0xc98a00);
      this.coins.push(coin);
      this.tweens.add({ targets: coin, angle: 360, duration: 4000, repeat: -1 });
      this.physics.add.overlap(this.kart, this.physics.add.existing(coin, true), () => {
        this.seconds += RULES.coinSeconds;
        this.cheer(coin, `+${RULES.coinSeconds} s`);
        coin.visible = coin.body.enable = false;
      });
    }

    const camera = this.cameras.main.setBounds(0, 0, PARK.width, PARK.height).startFollow(this.kart, false, 0.1, 0.1);
    ground.linkCamera(
      {
        get x() {
          return camera.midPoint.x;
        },
        get y() {
          return camera.midPoint.y;
        },
        get zoom() {
          return camera.zoom;
        },
      },
      FROM_2D,
    );

    const over = new AbortController();
    const { signal } = over;
    this.events.once('shutdown', () => over.abort());
    stage.addEventListener('state-save', ({ detail }) => (detail.data.park = this.saveState()), { signal });
    stage.addEventListener('state-load', ({ detail }) => this.loadState(detail.data.park), { signal });
  }

  /** Skittles go the other way: 3D physics throws them about, and a Phaser ring follows each that stands. */
  ringSkittles(stands) {
    const all = [...stage.querySelectorAll('.skittle')].map((body, number) => ({ body, number }));
    this.standing = all.filter(({ number }) => stands(number));
    this.toppled = all.length - this.standing.length;
    for (const skittle of this.standing) {
      skittle.ring = this.add.circle(0, 0, 22).setStrokeStyle(4, 0xff5d73);
      ground.link(skittle.body, skittle.ring, FROM_3D);
    }
  }

  /** Phaser's part of a save. The stage keeps the skittles, and a load spawns them anew in the same order. */
  saveState() {
    const { kart, seconds, coins, standing } = this;
    return {
      kart: [kart.x, kart.y, kart.rotation],
      seconds,
      coins: coins.map(({ visible }) => visible),
      standing: standing.map(({ number }) => number),
    };
  }

  loadState({ kart: [x, y, rotation], seconds, coins, standing }) {
    this.kart.setRotation(rotation).body.reset(x, y);
    this.seconds = seconds;
    this.coins.forEach((coin, i) => (coin.visible = coin.body.enable = coins[i]));
    for (const { ring } of this.standing) ring.destroy();
    this.ringSkittles((number) => standing.includes(number));
    end.hidden = true;
  }

  update(time, delta) {
    const { width, height } = this.scale;
    this.cameras.main.setZoom(Math.max(Math.min(width, height) / 680, width / PARK.width, height / PARK.height));
    this.drive(delta / 1000);
    if (!end.hidden) return;

    for (const { ring } of this.standing.filter(({ body }) => body.worldPosition.y < 0.6)) {
      this.cheer(ring, ++this.toppled);
      ring.destroy();
    }
    this.standing = this.standing.filter(({ ring }) => ring.active);
    this.seconds = Math.max(0, this.seconds - delta / 1000);
    document.querySelector('#score').textContent =
      `Topple ${RULES.goal}: ${this.toppled} down · ${Math.ceil(this.seconds)} s`;
    if (this.toppled >= RULES.goal || !this.seconds) {
      end.firstElementChild.textContent = this.toppled >= RULES.goal ? 'Strike! You win' : 'Out of time';
      end.hidden = false;
      end.lastElementChild.focus();
    }
  }

  drive(seconds) {
    const { kart, keys } = this;
    const held = (...names) => Number(names.some((name) => keys[name].isDown));
    const wish = new Phaser.Math.Vector2(held('RIGHT', 'D') - held('LEFT', 'A'), held('DOWN', 'S') - held('UP', 'W'));
    const pointer = this.input.activePointer;
    if (pointer.isDown) wish.copy(pointer.positionToCamera(this.cameras.main)).subtract(kart);
    const driving = end.hidden && wish.length() > 0;
    if (driving) kart.rotation = Phaser.Math.Angle.RotateTo(kart.rotation, wish.angle(), 6 * seconds);
    const wet = Phaser.Math.Distance.BetweenPoints(kart, POND) < POND.radius;
    const wanted = this.physics.velocityFromRotation(kart.rotation, driving ? RULES.speed * (wet ? 0.35 : 1) : 0);
    kart.body.velocity.lerp(wanted, Math.min(1, 6 * seconds));
  }

  cheer({ x, y }, words) {
    const style = { font: 'bold 34px system-ui, sans-serif', stroke: '#162234', strokeThickness: 6 };
    const text = this.add.text(x, y - 30, words, style).setOrigin(0.5);
    this.tweens.add({ targets: text, y: y - 110, alpha: 0, duration: 900, onComplete: () => text.destroy() });
  }

  paintPark() {
    if (!this.textures.exists('park')) {
      const pen = this.make.graphics();
      for (let x = 0; x < PARK.width; x += 100)
        pen.fillStyle(x % 200 ? 0x7cc760 : 0x72be58).fillRect(x, 0, 100, PARK.height);
      const random = new Phaser.Math.RandomDataGenerator(['flowers']);
      for (let i = 0; i < 260; i++) {
        pen.fillStyle(random.pick([0xffffff, 0xffe680, 0xffb3c7, 0x5fae4e, 0x5fae4e]));
        pen.fillCircle(random.between(0, PARK.width), random.between(0, PARK.height), 4);
      }
      for (const [color, radius] of pairs([0xd9b97c, 85, 0xf0d9a4, 75])) {
        for (let angle = 0; angle < 2 * Math.PI; angle += 0.02)
          pen.fillStyle(color).fillCircle(...alongTrack(angle), radius);
      }
      for (const [color, more] of pairs([0xf0d9a4, 14, 0x7fd4f0, 0, 0x56bbe6, -30])) {
        pen.fillStyle(color).fillCircle(POND.x, POND.y, POND.radius + more);
      }
      pen.lineStyle(36, 0x3f8a3a).strokeRect(0, 0, PARK.width, PARK.height);
      pen.generateTexture('park', PARK.width, PARK.height).destroy();
    }
    this.add.image(0, 0, 'park').setOrigin(0);
  }
}

stage.ready.then(() => {
  const game = (window.game = new Phaser.Game({
    parent: 'game',
    scale: { mode: Phaser.Scale.RESIZE },
    physics: { default: 'arcade', arcade: { fixedStep: false } },
    audio: { noAudio: true },
    banner: false,
    scene: Park,
  }));
  // Phaser moves its camera as it renders, so the stage takes its frame after that.
  game.events.on('postrender', (renderer, time, delta) => stage.advance(delta / 1000));

  end.lastElementChild.addEventListener('click', () => {
    end.hidden = true;
    stage.restart();
    game.scene.scenes[0].scene.restart();
  });
});
