// The transports that need more than a page: a real data channel, the relay of `npm start`, and a NATS server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { WebSocketServer } from 'ws';
import { startRelay } from '../cli/run-relay.mjs';
import { startNats } from '../net/run-nats.mjs';
import { ROOT, launchBrowser, openPage } from './support/index.mjs';

const NATS = process.env.HYBRID_STAGE_NATS;
const NO_NATS = !NATS && 'HYBRID_STAGE_NATS names no server';
/** Lets two connections in one page meet on the loopback, and announces nothing to the network. */
const LOOPBACK_RTC = ['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns'];

/** Runs in the page, and gives it `addPeer`, `runUntil`, `goOn` and `play`. */
function equip() {
  const stages = [];
  window.addPeer = async (settings) => {
    const stage = document.createElement('hybrid-stage');
    stage.manual = true;
    stage.innerHTML = '<net-session timeout="6000"></net-session>';
    const session = Object.assign(stage.firstChild, settings, { heard: [] });
    for (const type of ['net-join', 'net-leave', 'net-error', 'net-reconnect', 'desync'])
      stage.addEventListener(type, ({ detail }) => session.heard.push(detail?.message ?? type));
    stages.push(document.body.appendChild(stage));
    await stage.ready;
    return session;
  };
  window.runUntil = async (done) => {
    for (const start = performance.now(); !done(); await new Promise((resolve) => setTimeout(resolve))) {
      if (performance.now() - start > 30_000) throw new Error(`never: ${done}`);
      for (const stage of stages) stage.step();
    }
  };
  /** Runs until every session has taken 60 more steps. */
  window.goOn = async (sessions) => {
    const tick = Math.max(...sessions.map(({ parentNode }) => parentNode.tick)) + 60;
    await window.runUntil(() => sessions.every(({ parentNode }) => parentNode.tick > tick));
  };
  /** Each sees the other's input, until `part` disconnects the second. Returns the first one's events. */
  window.play = async (sessions, part = () => sessions[1].leave()) => {
    await window.runUntil(() => sessions.every(({ state }) => state === 'playing'));
    for (const { parentNode } of sessions) parentNode.input.set('move', [1, 0]);
    await window.runUntil(() =>
      sessions.every(({ parentNode: { input, tick } }) => tick > 90 && input.down('move', 1) && input.down('move', 2)),
    );
    part();
    await window.runUntil(() => sessions[0].heard.length);
    return sessions[0].heard;
  };
}

describe('<net-session> transports', () => {
  let browser, server, origin;

  before(async () => {
    const options = { env: { ...process.env, PORT: '0' }, stdio: ['ignore', 'pipe', 'inherit'] };
    server = spawn(process.execPath, [join(ROOT, 'scripts/start.mjs')], options);
    [origin] = /http:\/\/[^/]+/.exec(await once(server.stdout, 'data'));
    browser = await launchBrowser(LOOPBACK_RTC);
  });

  after(() => (server?.kill(), browser?.close()));

  async function inPage(work, { build = 'hybrid-stage.js', args = [], functions = {} } = {}) {
    const { page, requests } = await openPage(browser, `${origin}/demo/`);
    await page.addScriptTag({ url: `/dist/${build}`, type: build.includes('module') ? 'module' : undefined });
    await page.evaluate(equip);
    for (const [name, run] of Object.entries(functions)) await page.exposeFunction(name, run);
    const result = await page.evaluate(work, ...args);
    await page.close();
    return { result, fetchedNats: requests.some((url) => url.includes('nats')) };
  }

  it('play through the relay of npm start, where a fifth page watches, and download no NATS client', async () => {
    const outcome = await inPage(async () => {
      const join = (players) => window.addPeer({ url: '/relay', room: `for ${players}`, players });
      const four = [await join(4), await join(4), await join(4), await join(4)];
      await window.runUntil(() => four.every(({ state }) => state === 'playing'));
      const fifth = await join(4);
      await window.runUntil(() => fifth.state === 'watching');
      await window.goOn([fifth]);
      return [fifth.heard, await window.play([await join(2), await join(2)])];
    });
    const result = [[], ['net-leave']];
    assert.deepEqual(outcome, { result, fetchedNats: false });
  });

  /** Runs in the page: the server stops and starts again during a game, and a spectator then catches up. */
  async function outlast(url) {
    const join = () => window.addPeer({ url, room: 'den' });
    const sessions = [await join(), await join()];
    await window.goOn(sessions);
    await window.stopServer();
    const stopped = performance.now();
    await window.runUntil(() => sessions.every((session) => session.matches(':state(offline)')));
    const seconds = (performance.now() - stopped) / 1000;
    await window.startServer();
    await window.goOn(sessions);
    const spectator = await join();
    await window.runUntil(() => spectator.state === 'watching');
    return { seconds, heard: sessions.map(({ heard }) => heard.join()) };
  }

  async function expectToOutlast(url, stopServer, startServer, most) {
    const { result } = await inPage(outlast, { args: [url], functions: { stopServer, startServer } });
    // A relay that wakes up may yet tell one player that the other's old connection has closed.
    for (const heard of result.heard)
      assert.match(heard, /^the connection to [^,]+ was lost,net-reconnect(,net-leave|,net-join)*$/);
    assert.ok(result.seconds < most, `told after ${result.seconds} s`);
  }

  it('tell of a relay that stops answering without closing, and play on when it is back', async (t) => {
    const relay = await startRelay();
    const signal = (name) => () => relay.child.kill(name);
    t.after(() => (signal('SIGCONT')(), relay.stop()));
    await expectToOutlast(relay.url, signal('SIGSTOP'), signal('SIGCONT'), 10);
  });

  it('tell at once of a NATS server that stops, and play on when it is back', { skip: NO_NATS }, async (t) => {
    let nats = await startNats();
    t.after(() => nats.stop());
    const start = async () => void (nats = await startNats(new URL(nats.url).port));
    await expectToOutlast(`nats+${nats.url}`, () => nats.stop(), start, 3);
  });

  it("play over a WebSocket of the page's own", async (t) => {
    const hub = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    t.after(() => hub.close());
    hub.on('connection', (socket) =>
      socket.on('message', (bytes) => hub.clients.forEach((other) => other === socket || other.send(bytes))),
    );
    await once(hub, 'listening');
    const work = async (url) => {
      const join = () => window.addPeer({ transport: new WebSocket(url) });
      return window.play([await join(), await join()]);
    };
    const { result } = await inPage(work, { args: [`ws://127.0.0.1:${hub.address().port}`] });
    assert.deepEqual(result, ['net-leave']);
  });

  it('play over an unordered RTCDataChannel, notice it closing, and catch up over a new one', async () => {
    // Only a page that may use the microphone is offered the loopback.
    await browser.defaultBrowserContext().overridePermissions(origin, ['microphone', 'camera']);
    const { result } = await inPage(async () => {
      /** `give` gets the two channels before they open. */
      async function connect(give) {
        const ends = [new RTCPeerConnection(), new RTCPeerConnection()];
        const options = { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 };
        const given = await give(ends.map((end) => end.createDataChannel('game', options)));
        const candidates = ends.map(
          (end) =>
            new Promise((resolve, reject) => {
              end.onicecandidate = ({ candidate }) => {
                if (!candidate) reject(new Error('no candidate is on the loopback'));
                else if (candidate.address === '127.0.0.1' && candidate.protocol === 'udp') resolve(candidate);
              };
            }),
        );
        const offer = await ends[0].createOffer();
        await Promise.all([ends[0].setLocalDescription(offer), ends[1].setRemoteDescription(offer)]);
        const answer = await ends[1].createAnswer();
        await Promise.all([ends[1].setLocalDescription(answer), ends[0].setRemoteDescription(answer)]);
        for (const [i, end] of ends.entries()) await end.addIceCandidate(await candidates[1 - i]);
        return given;
      }
      const [one, two] = await connect(async ([a, b]) => [
        await window.addPeer({ transport: a, holdSeat: 0 }),
        await window.addPeer({ transport: b }),
      ]);
      await window.play([one, two], () => two.transport.close());
      two.parentNode.remove();
      const three = await connect(([a, b]) => ((one.transport = a), window.addPeer({ transport: b })));
      await window.runUntil(() => three.state === 'playing');
      await window.goOn([one, three]);
      return [...new Set(one.heard)];
    });
    assert.deepEqual(result, ['net-leave', 'net-join']);
  });

  for (const build of ['hybrid-stage.js', 'hybrid-stage.module.js']) {
    it(`play through NATS with ${build}, in a room whose name has wildcards`, { skip: NO_NATS }, async () => {
      const work = async (server) => {
        const join = (login, room) => window.addPeer({ url: `nats+${server.replace('//', `//${login}`)}`, room });
        const apart = await join('', 'a.b c');
        return [await window.play([await join('', 'a.* >'), await join('ann:p%40ss@', 'a.* >')]), apart.state];
      };
      const outcome = await inPage(work, { build, args: [NATS] });
      assert.deepEqual(outcome, { result: [['net-leave'], 'waiting'], fetchedNats: true });
    });
  }

  it('report why NATS rejects a user, and keep the password out of it', { skip: NO_NATS }, async () => {
    const work = async (server) => {
      const join = (login) => window.addPeer({ url: `nats+${server.replace('//', `//${login}@`)}` });
      const sessions = [await join('ann:secret'), await join('mute:p%40ss')];
      await window.runUntil(() => sessions.every(({ heard }) => heard.length));
      return sessions.map(({ heard }) => heard.join());
    };
    const { result } = await inPage(work, { args: [NATS] });
    assert.match(result[0], /^NATS at [\d.:]+ failed: .*Authorization Violation/i);
    assert.match(result[1], /Permissions Violation for Publish/i);
    assert.doesNotMatch(result.join(), /secret|p%40ss|p@ss/);
  });
});
