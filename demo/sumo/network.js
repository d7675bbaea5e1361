// Chooses who plays where. ?room=name is online, with &relay=address for another relay than that of `npm start`.
// ?twins has both peers on this page, to show what each would see.

const query = new URLSearchParams(location.search);
const mode = ['twins', 'room'].find((name) => query.has(name)) ?? '';
const room = query.get('room') || Math.random().toString(36).slice(2, 8);
const form = document.querySelector('form');
const first = document.querySelector('hybrid-stage');

// A game between peers has no title: it starts when both are there.
if (mode) {
  first.querySelector('.title').remove();
  first.querySelector('[name=phase]').setAttribute('value', 'new');
  first.querySelector('[name=versus]').setAttribute('value', 'true');
}
if (mode === 'twins') first.after(first.cloneNode(true));
const stages = [...document.querySelectorAll('hybrid-stage')];
const sessions = stages.map((stage) => stage.querySelector('net-session'));
const [session] = sessions;
stages.forEach(window.playSumo);

if (mode === 'room') {
  query.set('room', room);
  history.replaceState(null, '', `?${query}`);
  if (query.has('relay') || location.protocol !== 'file:') session.url = query.get('relay') ?? '/relay';
  // With no relay, this browser's other windows can still play.
  session.addEventListener('net-error', () => (session.url = null));
  session.addEventListener('net-refuse', ({ detail }) => {
    first.querySelector('.waiting').textContent = `Still waiting: ${detail.message}.`;
  });
}

if (mode === 'twins') {
  form.delay.value = 100;
  // Keys go to one stage only, so each is passed to the peer whose player it belongs to.
  const pass = (event) => {
    const action = first.querySelector(`input-action[keys~="${event.code}"]`);
    if (
      !event.isTrusted ||
      !action ||
      event.ctrlKey ||
      event.metaKey ||
      event.target.matches('a, input, button, game-menu')
    )
      return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.blur();
    sessions.find(({ player }) => player === action.player)?.dispatchEvent(new KeyboardEvent('keydown', event));
  };
  addEventListener('keydown', pass, { capture: true });
}

if (mode) {
  for (const each of sessions) Object.assign(each, { room, disabled: false });
  form.parentElement.hidden = false;
  form.oninput = () => {
    Object.assign(session, { addedDelay: form.delay.value / 1000, addedLoss: form.loss.value / 100 });
    form.ms.value = `${form.delay.value} ms`;
    form.percent.value = `${form.loss.value}%`;
  };
  form.oninput();
  // A slider would keep the arrow keys.
  form.onpointerup = () => setTimeout(() => document.activeElement.blur());
  setInterval(() => {
    const { stats, url, present } = session;
    const way = url ? 'Relay' : 'This browser';
    if (present.length === 1) form.status.value = 'Your rival has left. Reload for another.';
    else
      form.status.value = stats
        ? `${way} · ping ${Math.round(stats.ping * 1000)} ms · ${stats.rollbacks} rollbacks`
        : way;
  }, 250);
}
