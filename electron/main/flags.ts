import { parseArgs } from 'node:util';
import type { Connection } from '@shared/desktop/ipc';
import { parseAddress } from './remote-server';

export interface Flags {
  kiosk: boolean;
  /** For this run only: the saved choice stays as it is. */
  connection?: Connection;
  /** What `--server` was given, if it is not an address. */
  badServer?: string;
}

/** Our own flags. The rest are Electron's. */
export function readFlags(args: string[]): Flags {
  const options = { demo: { type: 'boolean' }, kiosk: { type: 'boolean' }, server: { type: 'string' } } as const;
  const { demo, kiosk, server } = parseArgs({ args, options, strict: false }).values;
  if (server === undefined) return { kiosk: !!kiosk, connection: demo ? { kind: 'demo' } : undefined };
  const url = typeof server === 'string' ? parseAddress(server) : undefined;
  return url ? { kiosk: !!kiosk, connection: { kind: 'remote', url } } : { kiosk: !!kiosk, badServer: String(server) };
}
