import { unescape } from 'node:querystring';
import type { IClientOptions } from 'mqtt';
import type { Refusal } from '@server/core/refusal';

/** Hears what cabinets publish. Of a message that was too large to be read, it hears only the size. */
export type BrokerListener = (topic: string, payload: Uint8Array | number, retained: boolean) => void;

export interface Broker {
  /** Where cabinets connect. */
  addresses: string[];
  /** Why nothing can be heard at the moment. */
  problem: () => Refusal | undefined;
  publish: (topic: string, payload: string) => void;
  /** Drops the clients whose secret has changed, and those without TLS once that is no longer allowed. */
  reviewClients?: () => Promise<void>;
  close: () => Promise<void>;
}

/** A broker's URL as options. Given the URL itself, mqtt.js would parse it with a deprecated call, and print a warning. */
export function brokerAt(url: string): IClientOptions {
  const { protocol, hostname, port, username, password } = new URL(url);
  const secure = protocol === 'mqtts:';
  return {
    protocol: secure ? 'mqtts' : 'mqtt',
    protocolVersion: 4,
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (secure ? 8883 : 1883),
    reconnectOnConnackError: true,
    resubscribe: false,
    ...(username && { username: unescape(username), password: unescape(password) }),
  };
}
