import { channelWays, type ChannelWay } from '@shared/alarms/deliveries';
import { defaultLanguage, type Language } from '@shared/core/i18n/languages';
import { jobActor } from '@server/core/auth/actor';
import type { Services, Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { transact } from '@server/core/transact';
import { readableChannel } from './channel-secrets';
import { createDialer, proxyFinder } from './dialer';
import { letterOf, type Failure, type Letter } from './letter';
import {
  accountAddress,
  claim,
  due,
  expireUncollected,
  nextDue,
  settle,
  addressed,
  announceAlarms,
  recipientsWithUser,
  unannounced,
  waysOf,
  type Delivery,
} from './outbox';
import { sendMail } from './send-mail';
import { sendToGroup } from './send-to-group';

const tickInterval = 5000;

/** Empties the outbox. All that it knows is in the database, so any number of servers can each have one. */
export function createCourier(services: Services, { timeOut = 15_000, findProxies = proxyFinder() } = {}) {
  const dialer = createDialer(findProxies);
  const { clock, log } = services;
  const db = services.database.reader;
  const stopping = new AbortController();
  /** Each channel is emptied by itself, so that one that hangs holds up no other. */
  const draining = new Map<ChannelWay, Promise<void>>();
  let lastTick: Promise<unknown> = Promise.resolve();
  let stopTicking: (() => void) | undefined;

  const act = <T>(action: (work: Work) => Promise<T>) => transact(services, { actor: jobActor('courier') }, action);

  /** Recipients and the channel are read afresh for each try, so that a correction takes effect. */
  async function attempt(way: ChannelWay, claimed: Delivery[]) {
    const ids = claimed.map(({ recipientId }) => recipientId ?? 0);
    const recipients = await recipientsWithUser(db).where('recipient.id', 'in', ids).execute();
    const alarmId = claimed[0]?.alarmId;
    const alarm = alarmId ? await findRow(db, 'alarm', alarmId) : undefined;
    const wanted: (Delivery & { language: Language })[] = [];
    for (const delivery of claimed) {
      const to = recipients.find(({ id }) => id === delivery.recipientId);
      const user = delivery.userId === null ? undefined : await findRow(db, 'user', delivery.userId);
      const address = user?.enabled ? accountAddress(user, way) : undefined;
      if (address !== undefined) wanted.push({ ...delivery, address, language: alarm?.language ?? defaultLanguage });
      else if (to && waysOf(to).includes(way) && (to.enabled || delivery.alarmId === null))
        wanted.push({ ...delivery, address: addressed(to, way).address, language: to.language });
      else await act((work) => settle(work, delivery, { cause: { key: 'delivery.cause.unwanted' }, permanent: true }));
    }
    const [first] = wanted;
    if (!first) return;

    const letter = letterOf(
      alarm && { ...alarm, otherAlarms: first.otherAlarms },
      first.language,
      await services.settings(),
    );
    const failure = await send(way, letter, wanted.map(({ address }) => address).filter(Boolean));
    for (const delivery of wanted) await act((work) => settle(work, delivery, failure));
  }

  async function send(way: ChannelWay, letter: Letter, addresses: string[]): Promise<Failure | undefined> {
    const stored = await db.selectFrom('channel').selectAll().where('way', '=', way).executeTakeFirst();
    if (!stored?.enabled) return { cause: { key: 'delivery.cause.channelOff' }, permanent: true };
    const channel = await readableChannel(services, stored);
    if (!channel) return { cause: { key: 'delivery.cause.unreadableSecret' } };
    const late = AbortSignal.timeout(timeOut);
    const connection = { now: clock(), signal: AbortSignal.any([late, stopping.signal]), dialer };
    const failure = await (way === 'email' ? sendMail : sendToGroup)(channel, letter, addresses, connection);
    if (!failure || !connection.signal.aborted) return failure;
    return { cause: { key: `delivery.cause.${late.aborted ? 'timeOut' : 'stopped'}`, params: { host: channel.host } } };
  }

  async function drain(way: ChannelWay) {
    while (!stopping.signal.aborted && (await nextDue(db, way, clock()))) {
      const claimed = await act((work) => claim(work, way));
      if (claimed.length > 0) await attempt(way, claimed);
    }
  }

  /** Reads first, so that an idle factory is never written to. */
  async function poll() {
    if ((await services.clockGuard.read(db)).trouble) return;
    for (const { overdue, raise } of services.modules.flatMap(({ alarmDeadlines = [] }) => alarmDeadlines))
      for (const id of await overdue(db, clock())) await act((work) => raise(work, id));
    while (!stopping.signal.aborted && (await unannounced(db).executeTakeFirst())) await act(announceAlarms);
    if (stopping.signal.aborted) return;
    const ways = (await due(db, clock()).select('way').distinct().execute()).map(({ way }) => way);
    if (ways.includes('desktop')) await act(expireUncollected);
    for (const way of channelWays.filter((one) => ways.includes(one) && !draining.has(one))) {
      const drained = drain(way).catch((error: unknown) => log.warn({ err: error, way }, 'could not empty the outbox'));
      draining.set(
        way,
        drained.finally(() => draining.delete(way)),
      );
    }
  }

  /** Starts whatever is due at the clock's time, and does not wait for it. */
  function tick() {
    const done = lastTick.then(poll);
    lastTick = done.catch(() => undefined);
    return done;
  }

  /** Resolves once the tries that this server has started have ended. */
  const idle = async () => void (await Promise.all(draining.values()));

  function start() {
    let [queued, failing] = [false, false];
    async function wake() {
      if (queued) return;
      queued = true;
      await lastTick;
      queued = false;
      try {
        await tick();
        failing = false;
      } catch (error) {
        // Once for an outage, not at every tick.
        if (!failing) log.warn(error, 'could not look at the outbox');
        failing = true;
      }
    }
    const timer = setInterval(() => void wake(), tickInterval);
    const unsubscribe = services.events.subscribe((changes) => {
      if (changes.some(({ topic }) => topic === 'alarm' || topic === 'delivery')) void wake();
    });
    stopTicking = () => {
      clearInterval(timer);
      unsubscribe();
    };
    void wake();
  }

  async function stop() {
    stopping.abort();
    stopTicking?.();
    await lastTick;
    await idle();
  }

  return { start, tick, idle, stop };
}
