// Interception cannot see sockets, popups, prefetch or DNS. These flags stop them in Chrome's network stack:
// whatever is off the list goes to a proxy whose name cannot resolve.
import ipaddr from 'ipaddr.js';
import { type Endpoint, hostOf } from './guard.js';
import { type Address, ALLOWED_RANGES, contains, LOCAL_NAME, METADATA_ADDRESSES, type Range } from './table.js';

/** `range` less one address: for each further bit, the half that does not hold it. */
function without(range: Range, hole: Address): Range[] {
  if (!contains(range, hole)) return [range];
  const bytes = hole.toByteArray();
  const halves: Range[] = [];
  for (let bit = range[1]; bit < bytes.length * 8; bit++) {
    const last = bit >> 3;
    const flip = 0x80 >> (bit & 7);
    const half = bytes.map((byte, at) => (at < last ? byte : at > last ? 0 : (byte ^ flip) & -flip));
    halves.push([ipaddr.fromByteArray(half), bit + 1]);
  }
  return halves;
}

export function bypassList(only: Endpoint[]): string[] {
  if (only.length) return only.map(hostOf);
  const ranges = METADATA_ADDRESSES.reduce((all, hole) => all.flatMap((range) => without(range, hole)), ALLOWED_RANGES);
  return [LOCAL_NAME, `*.${LOCAL_NAME}`, ...ranges.map(([base, bits]) => `${base.toString()}/${bits}`)];
}

function resolverRules(): string[] {
  // A name holds a character that no IPv4 literal does, or too many labels. Excluding `10.*` instead would
  // also let 10.evil.example resolve.
  const names = [...'abcdefghijklmnopqrstuvwxyz-_'].map((sign) => `*${sign}*`).concat('*.*.*.*.*');
  // ~NOTFOUND would still send an mDNS query. Only IPv6 literals hold a colon.
  const excluded = [LOCAL_NAME, `*.${LOCAL_NAME}`, '*:*'];
  return [...names.map((name) => `MAP ${name} ^NOTFOUND`), ...excluded.map((name) => `EXCLUDE ${name}`)];
}

export function launchRules(only: Endpoint[]): string[] {
  return [
    '--proxy-server=http://blocked.invalid:9',
    // <-loopback> removes Chrome's implicit bypass, which includes link-local. It must come first.
    `--proxy-bypass-list=${['<-loopback>', ...bypassList(only)].join(';')}`,
    `--host-resolver-rules=${resolverRules().join(',')}`,
    // The headless shell reads the first, full Chrome the second.
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  ];
}
