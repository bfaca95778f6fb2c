// Joins a broker to the factory: what cabinets say goes to their conversations, and changes go down to them.
import { setImmediate } from 'node:timers/promises';
import { downTopic, maxMessageBytes, openingLifetime, readUpTopic } from '@shared/cabinet-link/protocol';
import { smallCorrection } from '@shared/core/time';
import type { Services } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import type { Broker, BrokerListener } from './brokers/broker';
import { findLinked, linkedCabinets } from './cabinets/linked';
import { tooLarge } from './cabinets/parse';
import { conversation, type Say } from './conversation';

/** Fewer than the database's connections, so that people's requests always find one. */
const atOnce = 4;
const longestQueue = 500;

/**
 * Runs each sender's tasks in their order, and the senders in turn, so that one who floods delays nobody else. What
 * does not fit in a sender's queue is not run.
 */
function fairQueue(onError: (error: unknown) => void) {
  const queues = new Map<string, (() => Promise<void>)[]>();
  const ready: string[] = [];
  const workers = new Set<Promise<void>>();

  async function work() {
    for (let sender = ready.shift(); sender !== undefined; sender = ready.shift()) {
      // SQLite answers without yielding, so requests would otherwise wait for the whole backlog.
      await setImmediate();
      const queue = queues.get(sender) ?? [];
      await queue.shift()?.().catch(onError);
      if (queue.length > 0) ready.push(sender);
      else queues.delete(sender);
    }
  }

  function startWorker() {
    if (ready.length === 0 || workers.size >= atOnce) return;
    const worker = work().finally(() => {
      workers.delete(worker);
      startWorker();
    });
    workers.add(worker);
  }

  function add(sender: string, task: () => Promise<void>) {
    const queue = queues.get(sender);
    if (queue) return void (queue.length < longestQueue && queue.push(task));
    queues.set(sender, [task]);
    ready.push(sender);
    startWorker();
  }

  /** Drops what waits, and resolves when the rest has ended. */
  async function drain() {
    for (const queue of queues.values()) queue.length = 0;
    await Promise.all(workers);
  }

  return { add, drain };
}

/** An import binds many slots in a row. */
const layoutDelay = 300;
/** No serial number has a space. */
const ownQueue = 'the gateway';

export async function openGateway(
  services: Services,
  connect: (listener: BrokerListener) => Promise<Broker>,
  onError: (error: unknown) => void,
) {
  const { database, clock, events } = services;
  const queue = fairQueue(onError);
  const conversations = new Map<string, ReturnType<typeof conversation>>();
  let broker: Broker | undefined;
  let closed = false;

  const sayTo =
    (serial: string): Say =>
    (kind, message) =>
      broker?.publish(downTopic(serial, kind), JSON.stringify({ ...message, now: clock() }));

  function talkWith(serial: string) {
    const talk = conversations.get(serial) ?? conversation(services, sayTo(serial));
    conversations.set(serial, talk);
    return talk;
  }

  const listener: BrokerListener = (topic, content, retained) => {
    const sender = readUpTopic(topic);
    if (!sender || closed) return;
    const { serial, kind } = sender;
    const size = typeof content === 'number' ? content : content.length;
    // An empty message is how MQTT removes a retained one.
    if (size === 0 && kind === 'presence') return;
    const payload: Uint8Array | Refusal =
      typeof content === 'number' || size > maxMessageBytes ? tooLarge(size) : content;
    const at = services.uptime();
    queue.add(serial, async () => {
      // An outside broker may still let in a cabinet whose secret was revoked.
      const cabinet = await findLinked(database.reader, serial);
      if (cabinet) await talkWith(serial).hear(cabinet, { kind, payload, retained, at });
    });
  };

  /** Each is marked as sent first: a door that fails to open is better than one that opens twice. */
  async function sendOpenings(): Promise<void> {
    if (broker?.problem()) return;
    const due = await database.reader
      .selectFrom('slotOpening')
      .innerJoin('cabinet', 'cabinet.id', 'slotOpening.cabinetId')
      .innerJoin('user', 'user.id', 'slotOpening.userId')
      .selectAll('slotOpening')
      .select(['serialNumber', 'nickName'])
      .where('at', '>', clock() - openingLifetime)
      // After the clock has been set back, every door that was ever missed would be due again.
      .where('at', '<=', clock() + smallCorrection)
      .where((eb) => eb.and({ sent: 0, online: 1 }))
      .orderBy('slotOpening.id')
      .limit(500)
      .execute();
    if (due.length === 0) return;
    const ids = due.map(({ id }) => id);
    await database.write((tx) => tx.updateTable('slotOpening').set({ sent: 1 }).where('id', 'in', ids).execute());
    for (const { id, serialNumber, slotId, userId, nickName, change, report, at } of due) {
      const person = { id: userId, name: nickName };
      sayTo(serialNumber)('open', {
        opening: id,
        slot: slotId,
        person,
        change,
        report,
        expiresAt: at + openingLifetime,
      });
    }
    return sendOpenings();
  }

  async function sendLayouts() {
    for (const { id, serialNumber } of await linkedCabinets(database.reader).where('online', '=', 1).execute())
      queue.add(serialNumber, () => talkWith(serialNumber).sendLayout(id));
  }

  broker = await connect(listener);
  let layoutTimer: NodeJS.Timeout | undefined;
  const unsubscribe = events.subscribe((changes) => {
    const touches = (...topics: string[]) => changes.some(({ topic }) => topics.includes(topic));
    if (touches('opening')) queue.add(ownQueue, sendOpenings);
    if (touches('cabinet')) queue.add(ownQueue, async () => broker.reviewClients?.());
    if (!touches('cabinet', 'product', 'storeroom')) return;
    layoutTimer ??= setTimeout(() => {
      layoutTimer = undefined;
      queue.add(ownQueue, sendLayouts);
    }, layoutDelay);
  });

  async function close() {
    closed = true;
    unsubscribe();
    clearTimeout(layoutTimer);
    await queue.drain();
    await broker?.close();
  }

  /** For the openings that were asked for while no server had the broker. */
  const catchUp = () => queue.add(ownQueue, sendOpenings);

  return { broker, catchUp, close };
}
