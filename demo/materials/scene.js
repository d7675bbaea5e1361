const stage = document.querySelector('hybrid-stage');
const pen = stage.querySelector('#chart').getContext('2d');

stage.addEventListener('frame', () => {
  stage.querySelector('#burning').dissolve = 0.35 + 0.3 * Math.sin(stage.time);

  // Whatever is painted on the canvas shows on the screen in the scene.
  pen.fillStyle = '#101728';
  pen.fillRect(0, 0, 336, 176);
  for (let bar = 0; bar < 14; bar++) {
    pen.fillStyle = `hsl(${170 + 13 * bar} 90% 62%)`;
    pen.fillRect(16 + 22 * bar, 164, 17, -55 - 42 * Math.sin(2 * stage.time + 0.6 * bar));
  }
  pen.fillStyle = 'white';
  pen.font = 'bold 34px sans-serif';
  pen.fillText('canvas texture', 16, 44, 304);
});

stage.addEventListener('click', ({ point }) => {
  if (point) stage.spawn('crate', { position: [point.x, point.y + 4, point.z], rotation: [25, 40, 10], life: 40 });
});
