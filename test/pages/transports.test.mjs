// The transports that need more than a page: a real data channel, the relay of `npm start`, and a NATS server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { ROOT, launchBrowser, openPage } from './support/index.mjs';

const NATS = process.env.HYBRID_STAGE_NATS;
const NO_NATS = !NATS && 'HYBRID_STAGE_NATS names no server';
/** Lets two connections in one page meet on the loopback, and announces nothing to the network. */
const LOOPBACK_RTC = ['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns'];

/** Runs in the page, and gives it `addPeer`, `runUntil` and `play`. */
function equip() {
  const stages = [];
  window.addPeer = async (settings) => {
    const stage = document.createElement('hybrid-stage');
    stage.manual = true;
    stage.innerHTML = '<net-session timeout="600"></net-session>';
    const session = Object.assign(stage.firstChild, settings, { heard: [] });
    for (const type of ['net-leave', 'net-error', 'desync'])
      stage.addEventListener(type, ({ detail }) => session.heard.push(detail.message ?? type));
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

  async function inPage(work, { build = 'hybrid-stage.js', args = [] } = {}) {
    const { page, requests } = await openPage(browser, `${origin}/demo/`);
    await page.addScriptTag({ url: `/dist/${build}`, type: build.includes('module') ? 'module' : undefined });
    await page.evaluate(equip);
    const result = await page.evaluate(work, ...args);
    await page.close();
    return { result, fetchedNats: requests.some((url) => url.includes('nats')) };
  }

  it('play through the relay of npm start, which rejects a fifth player, and download no NATS client', async () => {
    const outcome = await inPage(async () => {
      const join = (players) => window.addPeer({ url: '/relay', room: `for ${players}`, players });
      const four = [await join(4), await join(4), await join(4), await join(4)];
      await window.runUntil(() => four.every(({ state }) => state === 'playing'));
      const fifth = await join(4);
      await window.runUntil(() => fifth.heard.length);
      return [fifth.heard, await window.play([await join(2), await join(2)])];
    });
    const result = [['the relay turned this page away: the room is full'], ['net-leave']];
    assert.deepEqual(outcome, { result, fetchedNats: false });
  });

  it('play over an unordered RTCDataChannel that is given before it opens, and notice it closing', async () => {
    // Only a page that may use the microphone is offered the loopback.
    await browser.defaultBrowserContext().overridePermissions(origin, ['microphone', 'camera']);
    const { result } = await inPage(async () => {
      const ends = [new RTCPeerConnection(), new RTCPeerConnection()];
      const options = { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 };
      const channels = ends.map((end) => end.createDataChannel('game', options));
      const sessions = [
        await window.addPeer({ transport: channels[0] }),
        await window.addPeer({ transport: channels[1] }),
      ];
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
      return window.play(sessions, () => channels[1].close());
    });
    assert.deepEqual(result, ['net-leave']);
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
