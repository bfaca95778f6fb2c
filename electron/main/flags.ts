import { parseArgs } from 'node:util';
import type { Connection } from '@shared/system/desktop/ipc';
import { parseAddress } from './remote-server';

export interface Flags {
  kiosk: boolean;
  counter: boolean;
  /** No window, as long as the PC is being shared. */
  background: boolean;
  /** For this run only: the saved choice stays as it is. */
  connection?: Connection;
  /** What `--server` was given, if it is not an address. */
  badServer?: string;
}

/** Our own flags. The rest are Electron's. */
export function readFlags(args: string[]): Flags {
  const flag = { type: 'boolean' } as const;
  const options = { demo: flag, kiosk: flag, counter: flag, background: flag, server: { type: 'string' } } as const;
  const { demo, kiosk, counter, background, server } = parseArgs({ args, options, strict: false }).values;
  const windows = { kiosk: !!kiosk, counter: !!counter, background: !!background };
  if (server === undefined) return { ...windows, connection: demo ? { kind: 'demo' } : undefined };
  const url = typeof server === 'string' ? parseAddress(server) : undefined;
  return url ? { ...windows, connection: { kind: 'remote', url } } : { ...windows, badServer: String(server) };
}
