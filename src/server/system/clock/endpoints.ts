import { apiBase, type Route } from '@shared/core/api/route';
import { serverClock } from '@shared/system/clock';
import type { Actor } from '@server/core/auth/actor';
import { booksAt, judgeClock } from '@server/core/clock-guard';
import { preparedWrite, read } from '@server/core/endpoint';
import { copierOf } from '../backups/back-up';
import { bringBack, confirmDate } from './remedies';

const originOf = ({ path }: Route, actor: Actor, ip: string) => ({ actor, url: apiBase + path, ip });

export const clockEndpoints = [
  read(serverClock.state, async ({ db, now }) => {
    const reading = await judgeClock(db, now);
    return { trouble: reading.trouble, now, epoch: now, booksAt: booksAt(reading) };
  }),
  preparedWrite(
    serverClock.confirm,
    ({ services, actor, ip }, input) =>
      confirmDate(services, originOf(serverClock.confirm, actor, ip), input.today).then(() => input),
    async () => undefined,
  ),
  preparedWrite(
    serverClock.bringBack,
    async ({ services, actor, ip, runInWorker }, { present }) => ({
      present,
      outcome: await bringBack(services, originOf(serverClock.bringBack, actor, ip), present, copierOf(runInWorker)),
    }),
    async (_, { outcome }) => outcome,
  ),
];
