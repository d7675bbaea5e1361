// Every run is recorded, so it can be watched, downloaded and sent to a friend.
{
  const stage = document.querySelector('hybrid-stage');
  const byId = (id) => document.getElementById(id);
  const [note, toggle, position, clock, picker] = ['note', 'toggle', 'position', 'clock', 'file'].map(byId);
  const onClick = (selector, act) => document.querySelectorAll(selector).forEach((button) => (button.onclick = act));
  let recording, watched, timer;

  function tell({ message }) {
    Object.assign(note, { textContent: message }).showPopover();
    clearTimeout(timer);
    timer = setTimeout(() => note.hidePopover(), 8000);
  }
  const watch = (file) => stage.replay(file).then(({ length }) => ([watched, position.max] = [file, length]), tell);

  onClick('#watch', async () => watch(await recording.file()));
  onClick('#toggle', () => (stage.paused ? stage.playback.play() : stage.playback.pause()));
  onClick('#leave', () => stage.restart());
  onClick('#note', () => note.hidePopover());
  onClick('.open', () => picker.click());
  onClick('.download', async () => {
    const href = URL.createObjectURL(new Blob([stage.playback ? watched : await recording.file()]));
    Object.assign(document.createElement('a'), { href, download: 'meteor-yard.rec' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  picker.onchange = () => watch(picker.files[0]).then(() => (picker.value = ''));
  position.oninput = () => stage.playback.seek(position.value);

  stage.functions.replaying = () => stage.playback !== null;
  stage.addEventListener('stage-start', () => stage.playback || (recording = stage.record()));
  stage.addEventListener('desync', ({ detail }) => tell(detail));
  stage.addEventListener('frame', () => {
    if (!stage.playback) return;
    const label = stage.paused ? 'Play' : 'Pause';
    if (toggle.textContent !== label) toggle.textContent = label;
    if (!stage.playback.seeking && !position.matches(':active')) position.value = stage.playback.position;
    clock.value = `${[position.value, position.max].map((steps) => (steps / stage.rate).toFixed(1)).join(' / ')} s`;
  });
}
