// The one table behind both the allowlist and the browser's launch rules.
import ipaddr from 'ipaddr.js';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Range = [Address, number];

/** Allowed together with its subdomains. */
export const LOCAL_NAME = 'localhost';

export const ALLOWED_RANGES: Range[] = [
  '127.0.0.0/8',
  '0.0.0.0/32',
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::1/128',
  '::/128',
  'fc00::/7',
  'fe80::/10',
].map((range) => ipaddr.parseCIDR(range));

/** Cloud metadata services, refused whatever the ranges say. */
export const METADATA_ADDRESSES: Address[] = [
  '169.254.169.254',
  '169.254.170.2',
  'fd00:ec2::254',
  '100.100.100.200',
].map((address) => ipaddr.parse(address));

export function contains([base, bits]: Range, address: Address): boolean {
  return base.kind() === address.kind() && address.match(base, bits);
}
