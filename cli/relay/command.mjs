import { once } from 'node:events';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { readOrigin } from './origins.mjs';
import { LIMITS, Relay } from './relay.mjs';

const DEFAULTS = { host: '127.0.0.1', port: 8787 };
const UPGRADE_REQUIRED = 426;

const USAGE = `Usage: hybrid-stage relay [options]

  --host <address>   The address to listen on (${DEFAULTS.host}). 0.0.0.0 lets other machines in.
  --port <number>    The port (${DEFAULTS.port}). 0 takes any that is free.
  --origin <origin>  A site whose pages may connect; repeat it for more. null is a page opened from disk,
                     and * is any. Without it, pages on this machine's loopback.
  --max-bytes <n>    The largest message (${LIMITS.maxBytes}).
  --max-rate <n>     Messages a second from one client (${LIMITS.maxRate}).
  --max-rooms <n>    Rooms at one time (${LIMITS.maxRooms}).
  --room-size <n>    Players and spectators in one room (${LIMITS.roomSize}).`;

const OPTIONS = /** @type {const} */ ({
  help: { type: 'boolean', short: 'h' },
  host: { type: 'string' },
  port: { type: 'string' },
  origin: { type: 'string', multiple: true },
  'max-bytes': { type: 'string' },
  'max-rate': { type: 'string' },
  'max-rooms': { type: 'string' },
  'room-size': { type: 'string' },
});

/** @param {string[]} args */
export async function run(args) {
  const { values } = parseArgs({ args, options: OPTIONS });
  if (values.help) return console.log(USAGE);

  /** @type {(name: Exclude<keyof typeof OPTIONS, 'help' | 'origin'>, usual: number, least?: number, most?: number) => number} */
  const whole = (name, usual, least = 1, most = 1e9) => {
    const text = values[name] ?? String(usual);
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new Error(`--${name} ${text}: expected a whole number from ${least} to ${most}.`);
  };
  // Node takes an empty host for every interface.
  const host = values.host || DEFAULTS.host;
  const port = whole('port', DEFAULTS.port, 0, 65_535);
  const origins = (values.origin ?? []).map(readOrigin);
  const relay = new Relay({
    origins,
    maxBytes: whole('max-bytes', LIMITS.maxBytes),
    maxRate: whole('max-rate', LIMITS.maxRate),
    maxRooms: whole('max-rooms', LIMITS.maxRooms),
    roomSize: whole('room-size', LIMITS.roomSize),
  });

  const server = createServer((_request, response) =>
    response.writeHead(UPGRADE_REQUIRED).end('This is a hybrid-stage relay. Give its address to <net-session url>.\n'),
  );
  relay.attach(server);
  await once(server.listen(port, host), 'listening').catch((error) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use; choose another with --port' : error.message;
    throw new Error(`could not listen on ${host}, port ${port}: ${cause}.`);
  });
  const bound = /** @type {import('node:net').AddressInfo} */ (server.address());
  const address = bound.family === 'IPv6' ? `[${bound.address}]` : bound.address;
  const pages = origins.length ? `pages from ${origins.join(', ')}` : 'pages on loopback';
  console.log(`The relay is at ws://${address}:${bound.port} for ${pages} (Ctrl+C stops it).`);
}
