// The protocol with a toy game, in Node, so that hours of play take seconds.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { lowerDecorators } from '../../scripts/build/decorators.mjs';
import { ROOT } from '../../scripts/project.mjs';

const { outputFiles } = await build({
  entryPoints: [join(ROOT, 'test/net/toy.js')],
  bundle: true,
  format: 'esm',
  write: false,
  plugins: [
    {
      name: 'kit',
      setup(on) {
        on.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : null));
        on.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
          contents: lowerDecorators(readFileSync(path, 'utf8'), path),
          loader: 'ts',
        }));
      },
    },
  ],
});
const code = Buffer.from(`${outputFiles[0].text}//# sourceURL=protocol.js`).toString('base64');

export const { BAD_LINE, IDENTITY, Random, Table, decodePacket, encodePacket, mix } = await import(
  `data:text/javascript;base64,${code}`
);

export const timelineOf = ({ party }) => party.timeline;
export const phaseOf = ({ party }) => party.phase;
export const seatOf = ({ party }) => party.match?.seat;
export const liveSeats = ({ party }) => party.match?.membership.live.map(({ seat }) => seat);
export const allPlay = (peers) => () => peers.every((peer) => phaseOf(peer) === 'playing');

/** Returns how many frames all of them have confirmed. */
export function expectAgreement(peers) {
  const confirmed = Math.min(...peers.map((peer) => timelineOf(peer).confirmed));
  assert.equal(new Set(peers.map(({ game }) => game.states.slice(0, confirmed + 1).join())).size, 1, 'different runs');
  for (const { party } of peers) assert.equal((party.match ?? party.follower).desync, null);
  return confirmed;
}
