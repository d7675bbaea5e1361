// A relay in a process of its own. It sends its port, and answers each message with the processor time that it has used.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Relay } from '../cli/relay/relay.mjs';

const server = createServer();
new Relay({ maxRooms: Infinity }).attach(server);
await once(server.listen(0, '127.0.0.1'), 'listening');
process.on('message', () => process.send(process.cpuUsage()));
process.on('disconnect', () => process.exit());
process.send(server.address().port);
