import { sql } from 'kysely';
import type { MessageKey } from '@shared/core/i18n/messages';
import { signInLog } from '@shared/system/logs';
import type { Scope } from '@server/core/auth/scope';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { clearLock, lockedNames } from '../access/lockout';
import { requireMayManage } from '../rights/grants';
import { resultCode, serveRemovals } from './entries';

/** A refusal tells a person what to do next. The log says only what happened. */
const wordings: Record<string, MessageKey> = {
  'account.error.wrongPassword': 'signInLog.event.wrongPassword',
  'account.error.locked': 'signInLog.event.locked',
  'device.error.unknownBadge': 'signInLog.event.unknownBadge',
  'device.error.paused': 'signInLog.event.paused',
  'device.error.unknownPerson': 'signInLog.event.unknownForeman',
  'device.error.wrongSecret': 'signInLog.event.wrongForeman',
  'device.error.pausedForYou': 'signInLog.event.paused',
  'device.error.wrongPin': 'signInLog.event.wrongPin',
  'device.error.locked': 'signInLog.event.pinLocked',
  'device.error.noPin': 'signInLog.event.noPin',
  'device.error.pinsLocked': 'signInLog.event.pinsLocked',
  'device.error.nothingAllowed': 'signInLog.event.nothingAllowed',
  'account.error.disabled': 'signInLog.event.disabled',
  'account.error.captchaMissing': 'signInLog.event.captchaMissing',
  'account.error.captchaExpired': 'signInLog.event.captchaExpired',
  'account.error.captchaWrong': 'signInLog.event.captchaWrong',
};

const owner = sql<number | null>`(
  select id from "user" where "user"."userName" = "signInLog"."userName" and "user"."createdAt" <= "signInLog"."at"
)`;

/** An attempt on a name that nobody has belongs to no organization, so only the widest scope reaches it. */
const within = (scope: Scope) => scope.filter(sql.ref('signInLog.orgId'), owner);

const rows = listing(
  signInLog.list,
  {
    query: ({ db, scope }) =>
      db
        .selectFrom('signInLog')
        .select(['id as infoId', 'userName', 'ip as ipaddr', 'event', 'at as accessTime', resultCode.as('status')])
        .where(within(scope)),
    order: ['accessTime desc', 'infoId desc'],
  },
  async (entries, { db, now, t }) => {
    const locked = await lockedNames(db, now);
    const users = await db.selectFrom('user').select(['id', 'userName', 'createdAt']).execute();
    const named = Map.groupBy(users, ({ userName }) => userName);
    return entries.map(({ event, ...entry }) => ({
      ...entry,
      // As `owner`, but only for the rows that are sent.
      userId: named.get(entry.userName)?.find(({ createdAt }) => createdAt <= entry.accessTime)?.id ?? null,
      msg: t(wordings[event] ?? (event as MessageKey)),
      locked: locked.has(entry.userName.toLowerCase()),
    }));
  },
);

export const signInLogEndpoints = [
  ...rows.endpoints(signInLog.export),
  ...serveRemovals(signInLog, { table: 'signInLog', topic: 'log', within }),

  write(signInLog.unlock, async (work, { userName }) => {
    const name = userName.toLowerCase();
    const user = await work.tx
      .selectFrom('user')
      .select(['id', 'orgId', 'nickName'])
      .where('signInName', '=', name)
      .executeTakeFirst();
    const ownership = { orgId: user?.orgId ?? null, ownerId: user?.id };
    work.scope.require(ownership);
    // Unlocking gives five more guesses at that person's password.
    if (user) await requireMayManage(work, user);
    await clearLock(work.tx, name);
    work.changed('log', ownership);
  }),
];
