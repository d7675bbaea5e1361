// Every run is recorded. The bar under the game downloads it, and plays it or a friend's back.
{
  const stage = document.querySelector('hybrid-stage');
  const bar = document.querySelector('form');
  const { note, toggle, position, clock, leave, watch, download, open } = bar.elements;
  let recording = stage.record();
  let watched = null;

  async function show(file) {
    try {
      position.max = (await stage.replay(file)).length;
      [watched, note.value] = [file, ''];
    } catch (error) {
      note.value = error.message;
    }
  }

  watch.onclick = async () => show(await recording.file());
  open.onchange = () => show(open.files[0]).then(() => (open.value = ''));
  toggle.onclick = () => (stage.paused ? stage.playback.play() : stage.playback.pause());
  position.oninput = () => stage.playback.seek(position.value);
  leave.onclick = () => ([recording, note.value] = [stage.record(), '']);
  download.onclick = async () => {
    const href = URL.createObjectURL(new Blob([stage.playback ? watched : await recording.file()]));
    Object.assign(document.createElement('a'), { href, download: 'meteor-yard.rec' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  note.onclick = () => (note.value = '');
  // After a click, Enter and Space are the game's again, and not the button's.
  bar.onclick = ({ detail }) => detail && !stage.playback && document.activeElement.blur();

  stage.addEventListener('desync', ({ detail }) => (note.value = detail.message));
  stage.addEventListener('frame', () => {
    const { playback } = stage;
    if (!bar.classList.toggle('replay', playback !== null)) return;
    const label = stage.paused ? 'Play' : 'Pause';
    if (toggle.textContent !== label) toggle.textContent = label;
    if (!playback.seeking && !position.matches(':active')) position.value = playback.position;
    clock.value = `${[position.value, position.max].map((steps) => (steps / stage.rate).toFixed(1)).join(' / ')} s`;
  });
}
