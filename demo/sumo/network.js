// Online play needs only <net-session> and <net-lobby>. This adds two things for trying it out: ?relay=address for another
// relay than that of `npm start`, and ?twins, with both peers on this page and a bad line between them.

const query = new URLSearchParams(location.search);
const first = document.querySelector('hybrid-stage');
const session = first.querySelector('net-session');

if (query.has('relay')) session.url = query.get('relay');
// With no relay, this browser's other windows can still play.
else if (location.protocol === 'file:') session.url = null;

if (query.has('twins')) showTwins();
document.querySelectorAll('hybrid-stage').forEach(window.playSumo);

function showTwins() {
  first.querySelector('net-lobby').remove();
  first.querySelector('.title').remove();
  first.after(first.cloneNode(true));
  const sessions = [...document.querySelectorAll('net-session')];
  const room = Math.random().toString(36).slice(2);
  for (const each of sessions) Object.assign(each, { url: null, room });

  // Keys go to one stage only, so each is passed to the peer whose player it belongs to.
  const pass = (event) => {
    const action = first.querySelector(`input-action[keys~="${event.code}"]`);
    const forPage = event.ctrlKey || event.metaKey || event.target.matches('a, input, button, game-menu');
    if (!event.isTrusted || !action || forPage) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.blur();
    sessions.find(({ player }) => player === action.player)?.dispatchEvent(new KeyboardEvent('keydown', event));
  };
  addEventListener('keydown', pass, { capture: true });

  const form = document.querySelector('form');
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
    const { stats } = session;
    form.status.value = stats ? `Ping ${Math.round(stats.ping * 1000)} ms · ${stats.rollbacks} rollbacks` : '';
  }, 250);
}
