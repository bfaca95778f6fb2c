import ipaddr from 'ipaddr.js';

/** Such as "loopback", "private" or "linkLocal". An IPv4-mapped address counts as IPv4, and a name has no range. */
export const addressRange = (address: string) =>
  ipaddr.isValid(address) ? ipaddr.process(address).range() : undefined;

/** `host` is a name or an address, which may be in brackets as in a URL. */
export const isLoopback = (host: string) =>
  host === 'localhost' || addressRange(host.replace(/^\[(.*)\]$/, '$1')) === 'loopback';
