import { connectAsync } from 'mqtt';
import { onTestFinished, vi } from 'vitest';
import { movements } from '@shared/crib/movements';
import { discrepancies } from '@shared/cabinet-link/cabinet-events';
import { cabinetLink } from '@shared/cabinet-link/link';
import { demoSimulator } from '@server/app/start-server';
import { createCabinetLink } from '@server/cabinet-link/link';
import { startShop, type Shop } from './shop';

export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 20_000, interval: 15 });

/** Oldest first. */
export const ledgerOf = async (admin) => (await admin.call(movements.list, { pageSize: 100 })).rows.toReversed();

/** A client written from the protocol's page alone, so it shares no code with the server or the simulator. */
export async function connectAs(url: string, serial: string, secret: string, options = {}) {
  const settings = {
    protocolVersion: 4,
    clientId: serial,
    username: serial,
    password: secret,
    reconnectPeriod: 0,
    will: {
      topic: `toolcrib/v1/${serial}/up/presence`,
      payload: Buffer.from('{"online":false}'),
      qos: 1,
      retain: true,
    },
    ...options,
  } as const;
  // Otherwise it waits for ever on a connection that is closed without an error.
  const allowRetries = false;
  const client = await connectAsync(url, settings, allowRetries);
  client.on('error', () => undefined);
  onTestFinished(() => client.endAsync(true));
  const heard = { layout: [], open: [], stored: [], reply: [], refused: [] };
  client.on('message', (topic, payload) => heard[topic.split('/').at(-1)].push(JSON.parse(payload.toString())));
  await client.subscribeAsync(`toolcrib/v1/${serial}/down/+`, { qos: 1 });

  const send = (kind: string, message, more = {}) =>
    client.publish(
      `toolcrib/v1/${serial}/up/${kind}`,
      typeof message === 'string' || Buffer.isBuffer(message) ? message : JSON.stringify(message),
      more,
    );
  const next = (kind: string, matches = (_message) => true) =>
    eventually(() => {
      const index = heard[kind].findIndex(matches);
      if (index < 0) throw new Error(`No such ${kind} message among ${JSON.stringify(heard)}`);
      return heard[kind].splice(index, 1)[0];
    });

  let seq = 0;
  const sendEvent = (event) => send('event', { stream: 's1', at: 0, sentAt: 0, ...event });
  return {
    client,
    heard,
    send,
    next,
    sendEvent,
    async hello() {
      send('presence', { online: true }, { retain: true });
      return next('layout');
    },
    /** Sends the next event, and waits until it is stored. */
    async report(event) {
      const own = (seq = event.seq ?? seq + 1);
      sendEvent({ seq: own, ...event });
      await next('stored', (stored) => stored.seq >= own);
    },
    ask(request) {
      const id = request.id ?? crypto.randomUUID().slice(0, 8);
      send('request', { id, language: 'en', ...request });
      return next('reply', (reply) => reply.id === id);
    },
  };
}

export async function startLink(shop: Shop, options = {}, demo = false) {
  const link = createCabinetLink(
    shop.services,
    { host: '127.0.0.1', port: 0, ...options },
    demo ? demoSimulator : undefined,
  );
  onTestFinished(link.stop);
  await link.start();
  return link;
}

/** A factory with its broker open, a stocked cabinet online, and an operator who has a badge. */
export async function startLinkedShop(stock = {}) {
  const shop = await startShop();
  const link = await startLink(shop);
  const [url] = link.addresses();

  async function linkedCabinet(options = {}) {
    const slot = await shop.given.stockedSlot(options);
    const { userName: serial, secret } = await shop.admin.call(cabinetLink.issueSecret, { id: slot.cabinet.id });
    const device = await connectAs(url, serial, secret);
    return { slot, serial, secret, device, layout: await device.hello() };
  }

  const operator = await shop.given.user({ role: 'operator' });
  await shop.db.updateTable('user').set({ badge: 'B-100' }).where('id', '=', operator.id).execute();
  const kept = async () => (await shop.admin.call(discrepancies.list, {})).rows;
  return { ...shop, shop, link, brokerUrl: url, operator, kept, linkedCabinet, ...(await linkedCabinet(stock)) };
}
