/* global Phaser, PARK, POND, TREES, ROUNDS, pairs, heading, alongTrack, paintPark */
// Phaser owns the loop, the camera, the kart's movement and the rules. The stage adds what stands up, and has the input,
// the sound and the menus.
const stage = document.querySelector('hybrid-stage');
const ground = document.querySelector('#ground');

const METRE = 40;
const FROM_2D = { from: '2d', pixelsPerMetre: METRE };
const FROM_3D = { from: '3d', pixelsPerMetre: METRE };
const START = [900, 950];
/** Pixels from the kart's middle within which it hits a skittle. */
const REACH = 68;
const SPEED = { drive: 400, boost: 760 };
/** Seconds. Skittles that fall within `chain` of each other are each worth more than the last. */
const TIME = { coin: 3, boost: 0.6, recharge: 2, spin: 1, chain: 1.2, cheer: 2.2 };

const play = (...ids) => ids.forEach((id) => document.getElementById(id).play());
const present = (selector) => [...stage.querySelectorAll(`${selector}:not(:state(gone))`)];
const spawnAt = (template, [x, y]) => stage.spawn(template, { position: [x / METRE, 0, y / METRE] });

class Park extends Phaser.Scene {
  standing = [];
  geese = [];

  create() {
    paintPark(this);
    this.physics.world.setBounds(0, 0, PARK.width, PARK.height);
    this.gauge = this.add.graphics();

    // The kart is an Arcade body with no picture of its own: the 3D one follows it.
    this.kart = this.physics.add.existing(this.add.circle(...START, 36));
    this.kart.body.setCircle(36).setCollideWorldBounds(true);
    ground.link(document.querySelector('#kart'), this.kart, FROM_2D);
    for (const place of TREES) {
      const trunk = this.physics.add.existing(this.add.circle(...place, 22, 0x4a9440), true);
      trunk.body.setCircle(22);
      this.physics.add.collider(this.kart, trunk);
    }

    this.coins = [0.1, 2.1, 3.2, 5.2].map((angle) => {
      const coin = this.add.star(...alongTrack(angle, 40), 8, 17, 22, 0xffd23f).setStrokeStyle(3, 0xc98a00);
      this.tweens.add({ targets: coin, angle: 360, duration: 4000, repeat: -1 });
      this.physics.add.overlap(this.kart, this.physics.add.existing(coin, true), () => {
        stage.vars.seconds += TIME.coin;
        this.cheer(coin, `+${TIME.coin} s`);
        coin.visible = coin.body.enable = false;
        play('chime');
      });
      return coin;
    });

    const camera = this.cameras.main.startFollow(this.kart, false, 0.1, 0.1);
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

    this.begin();
    stage.addEventListener('stage-start', () => this.begin());
    stage.addEventListener('state-save', ({ detail }) => (detail.data.park = this.saveState()));
    stage.addEventListener('state-load', ({ detail }) => this.loadState(detail.data.park));
  }

  begin() {
    for (const place of TREES) spawnAt('tree', place);
    this.nextRound();
  }

  nextRound() {
    const { seconds, skittles, geese } = ROUNDS[stage.vars.round++];
    for (const thing of [...present('.skittle'), ...present('.goose')]) thing.despawn();
    const places = skittles.flat();
    for (const place of places) spawnAt('skittle', place);
    for (let i = 0; i < geese; i++) stage.spawn('goose');
    Object.assign(stage.vars, { phase: 'play', seconds, left: places.length });
    this.loadState({
      kart: [...START, 0],
      run: { clock: 0, boostedAt: -9, spunAt: -9, toppledAt: -9, chain: 0 },
      coins: this.coins.map(() => true),
      standing: places.map((_, number) => number),
    });
  }

  /** Phaser's part of a save. The stage keeps the skittles and the geese, and a load spawns them anew in the same order. */
  saveState() {
    const { kart, run, coins, standing } = this;
    return {
      kart: [kart.x, kart.y, kart.rotation],
      run,
      coins: coins.map(({ visible }) => visible),
      standing: standing.map(({ number }) => number),
    };
  }

  loadState({ kart: [x, y, rotation], run, coins, standing }) {
    this.kart.setRotation(rotation).body.reset(x, y);
    this.run = run;
    this.coins.forEach((coin, i) => (coin.visible = coin.body.enable = coins[i]));
    for (const object of [...this.standing.map(({ ring }) => ring), ...this.geese]) object.destroy();

    // Skittles go the other way: 3D physics throws them about, and a Phaser ring follows each that stands.
    const bodies = present('.skittle');
    this.standing = standing.map((number) => {
      const ring = this.add.circle(0, 0, 25, 0xff5d73, 0.35).setStrokeStyle(4, 0xff5d73);
      ground.link(bodies[number], ring, FROM_3D);
      return { number, body: bodies[number], ring };
    });
    this.geese = present('.goose').map((model) => {
      const goose = this.add.zone(0, 0);
      ground.link(model, goose, FROM_2D);
      return goose;
    });
    this.walkGeese();
  }

  update(time, delta) {
    const { vars, paused } = stage;
    const { width, height } = this.scale;
    this.cameras.main.setZoom(Math.sqrt(width * height) / 860);
    this.physics.world.isPaused = this.tweens.paused = paused;
    if (paused) return;

    const seconds = Math.min(delta / 1000, 0.1);
    this.run.clock += seconds;
    this.drive(seconds);
    this.walkGeese();
    this.drawGauge();
    if (vars.phase === 'play') this.judge(seconds);
    else if (this.since('toppledAt') < TIME.cheer) return;
    else if (vars.round < ROUNDS.length) this.nextRound();
    else Object.assign(vars, { phase: 'won', best: vars.score });
  }

  since(moment) {
    return this.run.clock - this.run[moment];
  }

  judge(seconds) {
    const { vars } = stage;
    const { run } = this;
    for (const { body, ring } of this.standing) {
      if (Phaser.Math.Distance.BetweenPoints(this.kart, ring) < REACH) this.toss(body);
      else if (body.worldPosition.y > 0.8) continue;
      run.chain = this.since('toppledAt') < TIME.chain ? run.chain + 1 : 1;
      run.toppledAt = run.clock;
      vars.score += 10 * run.chain;
      this.cheer(ring, 10 * run.chain);
      ring.destroy();
    }
    this.standing = this.standing.filter(({ ring }) => ring.active);
    vars.left = this.standing.length;
    vars.seconds = Math.max(0, vars.seconds - seconds);
    if (!vars.left) {
      const bonus = 50 * Math.ceil(vars.seconds);
      Object.assign(vars, { phase: 'cleared', bonus, score: vars.score + bonus });
      play('cleared');
    } else if (!vars.seconds) {
      Object.assign(vars, { phase: 'lost', best: vars.score });
      play('beaten');
    }
  }

  /** A skittle that is only pushed can slide along upright, so the kart throws it head over heels. */
  toss(skittle) {
    const { x, y } = heading(this.kart.rotation);
    const speed = 4 + this.kart.body.speed / METRE;
    Object.assign(skittle, { velocity: [speed * x, 5, speed * y], spin: [600 * y, 0, -600 * x] });
  }

  drive(seconds) {
    const { kart, run } = this;
    if (this.since('spunAt') < TIME.spin) {
      kart.rotation += 4 * Math.PI * seconds;
      kart.body.velocity.scale(1 - 3 * seconds);
      return;
    }
    if (stage.input.down('boost') && this.since('boostedAt') > TIME.recharge) {
      run.boostedAt = run.clock;
      play('roar', 'flame');
    }
    const { x, y } = stage.input.axis('move');
    const wish = new Phaser.Math.Vector2(x, -y);
    const toward = Phaser.Math.DegToRad((HybridStage.atan2(wish.y, wish.x) + 360) % 360);
    if (wish.length()) kart.rotation = Phaser.Math.Angle.RotateTo(kart.rotation, toward, 6 * seconds);
    const wet = Phaser.Math.Distance.BetweenPoints(kart, POND) < POND.radius;
    const speed = this.since('boostedAt') < TIME.boost ? SPEED.boost : SPEED.drive * wish.length();
    const wanted = heading(kart.rotation).scale(speed * (wet ? 0.35 : 1));
    if (wet || wanted.distance(kart.body.velocity) > 200) this.leaveMarks(wet ? 0xffffff : 0x252b38);
    kart.body.velocity.lerp(wanted, 6 * seconds);
  }

  /** Each goose has a lane round the pond, and every second one walks it the other way. */
  walkGeese() {
    const { kart, run } = this;
    this.geese.forEach((goose, i) => {
      const way = i % 2 ? 1 : -1;
      const angle = 2.6 + ((i * 1.7) % 4.2) + way * 0.26 * run.clock;
      goose.setPosition(...alongTrack(angle, [0, -50, 60, 190][i % 4])).setRotation(angle + (way * Math.PI) / 2);
      if (Phaser.Math.Distance.BetweenPoints(kart, goose) > 58 || this.since('spunAt') < 2 * TIME.spin) return;
      run.spunAt = run.clock;
      kart.body.velocity.scale(-0.6);
      this.cheer(goose, 'Honk!');
      play('honk', 'feathers');
    });
  }

  /** Round the kart: an arrow to the nearest skittle, and an arc that closes as the boost recharges. */
  drawGauge() {
    const { kart, gauge } = this;
    const charge = this.since('boostedAt') / TIME.recharge;
    const distanceTo = (ring) => Phaser.Math.Distance.BetweenPoints(kart, ring);
    const [nearest] = this.standing.map(({ ring }) => ring).sort((a, b) => distanceTo(a) - distanceTo(b));
    gauge.clear().setPosition(kart.x, kart.y);
    if (charge < 1)
      gauge
        .lineStyle(6, 0xffffff, 0.6)
        .beginPath()
        .arc(0, 0, 64, 0, 2 * Math.PI * charge)
        .strokePath();
    if (!nearest || distanceTo(nearest) < 170) return;
    gauge.rotateCanvas(Phaser.Math.Angle.BetweenPoints(kart, nearest));
    gauge.fillStyle(0xffffff).fillTriangle(78, -19, 78, 19, 112, 0);
    gauge.fillStyle(0xff3d5a).fillTriangle(82, -12, 82, 12, 104, 0);
  }

  leaveMarks(color) {
    for (const [back, side] of pairs([-22, -28, -22, 28])) {
      const { x, y } = new Phaser.Math.Vector2(back, side).rotate(this.kart.rotation).add(this.kart);
      const mark = this.add.rectangle(x, y, 14, 11, color, 0.25).setRotation(this.kart.body.velocity.angle());
      this.tweens.add({ targets: mark, alpha: 0, duration: 1500, onComplete: () => mark.destroy() });
    }
  }

  cheer({ x, y }, words) {
    const style = { font: 'bold 34px system-ui, sans-serif', stroke: '#2b2350', strokeThickness: 7 };
    const text = this.add.text(x, y - 30, words, style).setOrigin(0.5);
    this.tweens.add({ targets: text, y: y - 130, alpha: 0, ease: 'Quad.in', onComplete: () => text.destroy() });
  }
}

stage.ready.then(() => {
  const game = (window.game = new Phaser.Game({
    parent: 'picture',
    backgroundColor: '#4f9f4a',
    scale: { mode: Phaser.Scale.RESIZE },
    physics: { default: 'arcade', arcade: { fixedStep: false } },
    input: { keyboard: false, mouse: false, touch: false },
    audio: { noAudio: true },
    banner: false,
    scene: Park,
  }));
  // Phaser moves its camera as it renders, so the stage takes its frame after that.
  game.events.on('postrender', (renderer, time, delta) => stage.advance(delta / 1000));
});
