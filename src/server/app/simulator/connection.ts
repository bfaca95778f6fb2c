// A cabinet's end of the protocol: it keeps each event until the server says that it is stored.
import { randomBytes } from 'node:crypto';
import { connect } from 'mqtt';
import {
  downTopic,
  eventWindow,
  heartbeatInterval,
  upTopic,
  type CabinetEvent,
  type Down,
  type Layout,
  type Opening,
  type Request,
  type UpKind,
} from '@shared/cabinet-link/protocol';
import { brokerAt } from '@server/cabinet-link/brokers/broker';
import type { Random } from '../random';

/** How often each mishap befalls an event that is sent, from 0 to 1. */
export interface Mishaps {
  duplicate?: number;
  reorder?: number;
  disconnect?: number;
}

export interface Identity {
  serial: string;
  secret: string;
}

const resendAfter = 3000;
const replyTimeout = 5000;

export function connectCabinet(url: string, { serial, secret }: Identity, random: Random, mishaps: Mishaps = {}) {
  const stream = randomBytes(6).toString('hex');
  const outbox = new Map<number, CabinetEvent>();
  const waiting = new Map<string, (reply: Down['reply'] | undefined) => void>();
  const tally = { events: 0, stored: 0, duplicated: 0, reordered: 0, disconnects: 0 };
  const state: { layout?: Layout; problem?: string; onOpen?: (opening: Opening) => void } = {};
  let [ready, sent, lastProgress, requests] = [false, 0, 0, 0];

  const client = connect({
    ...brokerAt(url),
    clientId: serial,
    username: serial,
    password: secret,
    keepalive: 30,
    reconnectPeriod: 500 + random.between(0, 500),
    will: { topic: upTopic(serial, 'presence'), payload: Buffer.from('{"online":false}'), qos: 1, retain: true },
  });

  // Events go at most once on this level, since the outbox already sends them until they are stored.
  const publish = (kind: UpKind, message: object) =>
    ready && client.publish(upTopic(serial, kind), JSON.stringify(message), { retain: kind === 'presence' });
  const announce = () => publish('presence', { online: true, layout: state.layout?.revision });

  function transmit(seq: number) {
    const event = outbox.get(seq);
    if (event) publish('event', { ...event, stream, seq, first: tally.stored + 1, sentAt: Date.now() });
  }

  function befalls(mishap: keyof Mishaps, count: 'duplicated' | 'reordered' | 'disconnects') {
    const happens = random.chance(mishaps[mishap] ?? 0);
    if (happens) tally[count] += 1;
    return happens;
  }

  function flush() {
    sent = Math.max(sent, tally.stored);
    while (ready && sent < Math.min(tally.events, tally.stored + eventWindow)) {
      const seq = (sent += 1);
      if (seq === tally.stored + 1) lastProgress = performance.now();
      if (befalls('reorder', 'reordered')) setTimeout(transmit, random.between(20, 300), seq);
      else transmit(seq);
      if (befalls('duplicate', 'duplicated')) {
        const event = { ...outbox.get(seq), stream, seq };
        setTimeout(() => publish('event', { ...event, sentAt: Date.now() }), random.between(0, 500));
      }
      if (befalls('disconnect', 'disconnects')) {
        ready = false;
        client.stream.destroy();
      }
    }
  }

  function resend() {
    sent = 0;
    flush();
  }

  function onStored({ stream: named, seq }: Down['stored']) {
    if (named !== stream) return;
    while (tally.stored < Math.min(seq, tally.events)) {
      outbox.delete((tally.stored += 1));
      lastProgress = performance.now();
    }
    flush();
  }

  client.on('connect', () => {
    client.subscribe(downTopic(serial, '+'), { qos: 1 }, (error) => {
      if (error) return;
      [ready, state.problem] = [true, undefined];
      announce();
      resend();
    });
  });
  client.on('error', (error) => void (state.problem = error.message || (error as NodeJS.ErrnoException).code));
  client.on('close', () => {
    ready = false;
    for (const settle of waiting.values()) settle(undefined);
  });
  client.on('message', (topic, payload) => {
    const message: unknown = JSON.parse(payload.toString());
    if (topic === downTopic(serial, 'stored')) onStored(message as Down['stored']);
    if (topic === downTopic(serial, 'layout')) state.layout = message as Layout;
    if (topic === downTopic(serial, 'open')) state.onOpen?.(message as Opening);
    if (topic === downTopic(serial, 'reply')) waiting.get((message as Down['reply']).id)?.(message as Down['reply']);
  });

  const timers = [
    setInterval(announce, heartbeatInterval),
    setInterval(() => {
      if (!state.layout) announce();
      if (outbox.size > 0 && performance.now() - lastProgress > resendAfter) resend();
    }, 1000),
  ];

  return {
    state,
    tally,
    isOnline: () => ready,
    report(event: CabinetEvent) {
      outbox.set((tally.events += 1), event);
      flush();
    },
    /** Undefined when no reply comes. */
    ask: <Answer>(request: Request) =>
      new Promise<({ ok: true } & Answer) | { ok: false } | undefined>((resolve) => {
        const id = `${stream}-${(requests += 1)}`;
        const timer = setTimeout(() => settle(undefined), replyTimeout);
        function settle(reply: Down['reply'] | undefined) {
          clearTimeout(timer);
          waiting.delete(id);
          resolve(reply as ({ ok: true } & Answer) | undefined);
        }
        waiting.set(id, settle);
        if (!publish('request', { id, ...request })) settle(undefined);
      }),
    async close() {
      timers.forEach(clearInterval);
      const wasReady = !!publish('presence', { online: false });
      ready = false;
      await client.endAsync(!wasReady);
    },
  };
}

export type Connection = ReturnType<typeof connectCabinet>;
