import type { NetworkInterfaceInfo } from 'node:os';
import { addressRange } from '@shared/core/addresses';

/** Adapters that lead to virtual machines and containers on this PC, and not to the workshop. */
const virtual = /^(docker|br-|veth|virbr|vmnet|vboxnet)|VMware|VirtualBox|WSL|Default Switch/;

/** The addresses to type on another computer, the likeliest first. */
export function lanAddresses(adapters: NodeJS.Dict<NetworkInterfaceInfo[]>, port: number): string[] {
  return (
    Object.entries(adapters)
      .toSorted(([a], [b]) => Number(virtual.test(a)) - Number(virtual.test(b)))
      .flatMap(([, addresses = []]) => addresses)
      // A link-local address is what an adapter gives itself when it finds no network.
      .filter(
        ({ family, internal, address }) => family === 'IPv4' && !internal && addressRange(address) !== 'linkLocal',
      )
      .map(({ address }) => `https://${address}:${port}`)
  );
}

/** The address to hand to the system's browser, if any. A browser would be a way out of a locked window. */
export function outsideLink(text: string, locked: boolean): string | undefined {
  const url = URL.parse(text);
  return !locked && (url?.protocol === 'http:' || url?.protocol === 'https:') ? url.href : undefined;
}
