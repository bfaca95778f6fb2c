import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Client } from 'pg';
import { withTimeout } from '../with-timeout';
import { connectionTo, socketKeeper } from './postgres';

export interface Timeouts {
  /** Between two pings on a quiet connection. */
  pulse: number;
  /** For an answer, before the database counts as hung. */
  answer: number;
}

export interface ListenOptions {
  onMessage: (payload: string) => void;
  /** `hung` if the database fell silent without closing the connection. */
  onLost: (cause: unknown, hung: boolean) => void;
  /** Whatever was sent since `onLost` has been missed. */
  onBack: () => void;
  timeouts?: Timeouts;
}

const defaultTimeouts: Timeouts = { pulse: 5000, answer: 10_000 };
const retryInterval = 500;

/** Listens to a PostgreSQL channel, on a connection of its own that is opened again whenever it is lost. */
export async function listen(url: string, channel: string, options: ListenOptions) {
  const { onMessage, onLost, onBack, timeouts = defaultTimeouts } = options;
  const { default: pg } = await import('pg');
  const sockets = socketKeeper();
  const closing = new AbortController();
  const { signal } = closing;
  const silence = new Error('The database does not answer');

  const ask = (client: Client, statement: string) =>
    withTimeout<unknown>(timeouts.answer, client.query(statement), () => {
      throw silence;
    });

  async function connect() {
    const client = new pg.Client(connectionTo(url, sockets.open));
    const broken = new AbortController();
    client.on('error', (error) => broken.abort(error));
    client.on('notification', ({ payload = '' }) => onMessage(payload));
    try {
      await client.connect();
      await ask(client, `listen ${channel}`);
      return { client, broken };
    } catch (error) {
      sockets.cutAll();
      throw error;
    }
  }

  /** Resolves to what ended the connection. A listener sends nothing, so only a ping shows that the server is gone. */
  async function watch({ client, broken }: Awaited<ReturnType<typeof connect>>): Promise<unknown> {
    const check = () => ask(client, 'select 1').catch((error: unknown) => broken.abort(error));
    const pulse = setInterval(() => void check(), timeouts.pulse);
    if (!broken.signal.aborted) await once(broken.signal, 'abort');
    clearInterval(pulse);
    return broken.signal.reason;
  }

  let connection = await connect();

  /** Undefined once closed. */
  async function reconnect() {
    for (;;) {
      await setTimeout(retryInterval, undefined, { signal }).catch(() => undefined);
      if (signal.aborted) return undefined;
      const next = await connect().catch(() => undefined);
      if (next) return next;
    }
  }

  async function keepListening() {
    for (;;) {
      const cause = await watch(connection);
      if (signal.aborted) return;
      sockets.cutAll();
      onLost(cause, cause === silence);
      const next = await reconnect();
      if (!next || signal.aborted) return;
      connection = next;
      onBack();
    }
  }
  void keepListening();

  return async function close() {
    closing.abort();
    connection.broken.abort();
    await withTimeout(1000, connection.client.end(), () => undefined);
    sockets.cutAll();
  };
}
