import { randomBytes } from 'node:crypto';
import { connect } from 'mqtt';
import { upTopic } from '@shared/cabinet-link/protocol';
import { Refusal } from '@server/core/refusal';
import { brokerAt, type Broker, type BrokerListener } from './broker';

/** An existing broker. It need not be up: the connection is tried again and again, and the cabinets keep their events. */
export function connectOutsideBroker(url: string, listener: BrokerListener, onChange: () => void): Broker {
  const { protocol, host } = new URL(url);
  const address = `${protocol}//${host}`;
  let cause: string | undefined = 'connecting';
  const become = (next: string | undefined) => {
    if (next === cause) return;
    cause = next;
    onChange();
  };

  const client = connect({
    ...brokerAt(url),
    clientId: `toolcrib-${randomBytes(6).toString('hex')}`,
    keepalive: 20,
    reconnectPeriod: 1000,
    connectTimeout: 10_000,
  });
  client.on('connect', () => {
    client.subscribeAsync(upTopic('+', '+'), { qos: 1 }).then(
      () => become(undefined),
      (error: Error) => become(error.message),
    );
  });
  client.on('error', (error) => become(error.message || (error as NodeJS.ErrnoException).code));
  client.on('close', () => become(cause ?? 'connection closed'));
  client.on('message', (topic, payload, { retain }) => listener(topic, payload, retain));

  return {
    addresses: [address],
    problem: () => (cause === undefined ? undefined : new Refusal('link.error.brokerAway', { address, cause })),
    // Sent at most once: a client would send the rest again after a break, and a door could open minutes late.
    publish: (topic, payload) => void (client.connected && client.publish(topic, payload, { qos: 0 })),
    close: () => client.endAsync(true),
  };
}
