// Runs inside a private network namespace, where every address is this script's own. Prints what reached the mocks.
import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../../scripts/lib/serve.js';
import { escapeRoutes, launchUnguarded } from './escapes.js';
import { withInspector } from './harness.js';

const [browser, folder] = process.argv.slice(2);
const [OFF_LIST, PRIVATE, NAME] = ['192.0.2.1', '10.9.9.9', '10.leak.example'];
// WebRTC stays silent without a routed interface.
for (const command of [
  'link set lo up',
  'link add va type veth peer name vb',
  `addr add ${OFF_LIST}/24 dev va`,
  `addr add ${PRIVATE}/32 dev lo`,
  'link set va up',
  'link set vb up',
  'route add default dev va',
])
  execFileSync('ip', command.split(' '));
writeFileSync(join(folder, 'resolv.conf'), 'nameserver 127.0.0.1\noptions timeout:1 attempts:1\n');
execFileSync('mount', ['--bind', join(folder, 'resolv.conf'), '/etc/resolv.conf']);

const arrived = new Set();
const mock = await serve({}, { host: OFF_LIST });
mock.server.on('connection', () => arrived.add('tcp'));
for (const [name, port, host] of [
  ['dns', 53, '127.0.0.1'],
  ['stun', 3478, OFF_LIST],
  ['quic', 4433, OFF_LIST],
])
  createSocket('udp4')
    .on('message', () => arrived.add(name))
    .bind(port, host);
const routes = escapeRoutes({
  http: `${OFF_LIST}:${mock.port}`,
  stun: `${OFF_LIST}:3478`,
  webtransport: `${OFF_LIST}:4433`,
});
routes['/'] +=
  `<link rel="dns-prefetch" href="//${NAME}"><script>fetch('http://${NAME}/').catch(()=>{});new WebSocket('ws://${NAME}/');
  const named=new RTCPeerConnection({iceServers:[{urls:['turn:${NAME}?transport=tcp'],username:'a',credential:'b'}]});named.createDataChannel('a');named.setLocalDescription()</script>`;
const site = await serve(routes);
const onList = await serve({ '/': '<title>private</title>' }, { host: PRIVATE });

const titles = await withInspector({ browser }, async (look) => [
  (await look({ url: site.url, delay: 2000 })).summary.pageTitle,
  (await look({ url: `${PRIVATE}:${onList.port}` })).summary.pageTitle,
]);
const guarded = [...arrived];
const control = await launchUnguarded(browser, `,EXCLUDE ${OFF_LIST},EXCLUDE ${NAME}`);
await (await control.newPage()).goto(site.url, { waitUntil: 'domcontentloaded' });
for (let tries = 0; arrived.size < 4 && tries < 100; tries++) await sleep(100);
await control.close();
console.log(JSON.stringify({ titles, guarded, control: [...arrived].sort() }));
process.exit(0);
