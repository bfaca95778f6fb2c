import { unescape } from 'node:querystring';
import type { IClientOptions } from 'mqtt';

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
