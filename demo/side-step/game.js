const stage = document.querySelector('hybrid-stage');
const camera = stage.querySelector('stage-camera');
const hearts = stage.querySelector('#hearts');
const BOUNCE = 11;

// Landing on a slime or a bee squashes it; any other touch hurts.
stage.addEventListener('zone-enter', ({ target, detail: { other: hero } }) => {
  if (!target.matches('.foe')) return;
  if (hero.velocity.y < -1) {
    target.dispatchEvent(new CustomEvent('squash', { bubbles: true }));
    target.despawn();
    hero.velocity = [hero.velocity.x, BOUNCE, 0];
  } else hero.hurt(1, target);
});

stage.addEventListener('damage', () => camera.shake(0.6, 0.3));

// The hero's pose, its blinking after a wound, and the hearts.
stage.addEventListener('frame', () => {
  const hero = stage.querySelector('character-body');
  if (!hero) return;
  const sprite = hero.querySelector('flat-sprite');
  const health = hero.querySelector('hit-points');
  const { x, y } = hero.velocity;
  const running = Math.abs(x) > 0.5 && stage.input.axis('move').x !== 0;
  sprite.frame = !hero.grounded ? (y > 0 ? 6 : 7) : running ? '2..5' : '0..1';
  sprite.fps = running ? 12 : 2;
  sprite.opacity = health.immune && stage.tick % 12 < 6 ? 0.35 : 1;

  const text = '♥'.repeat(health.value).padEnd(health.max, '♡');
  if (hearts.textContent !== text) Object.assign(hearts, { textContent: text, ariaLabel: `${health.value} hearts` });
});
