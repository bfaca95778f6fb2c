import { sql } from 'kysely';
import { online } from '@shared/system/online';
import { longestSession } from '../access/sessions';
import type { Reading } from '@server/core/context';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { requireMayManage } from '../rights/grants';
import { logSignIn } from '../access/sign-in-log';
import { describeDevice } from './device';

const tokenId = sql<string>`cast("session".id as text)`;

const liveSessions = ({ db, now, scope }: Reading) =>
  db
    .selectFrom('session')
    .innerJoin('user', 'user.id', 'session.userId')
    .where('session.expiresAt', '>', now)
    .where('session.expiresAt', '<=', now + longestSession)
    .where('user.enabled', '=', 1)
    .where(scope.filter(sql.ref('user.orgId'), sql.ref('user.id')));

const rows = listing(
  online.list,
  {
    query: (reading) =>
      liveSessions(reading)
        .innerJoin('org', 'org.id', 'user.orgId')
        .select([tokenId.as('tokenId'), 'userName', 'nickName', 'org.name as deptName'])
        .select(['ip as ipaddr', 'userAgent', 'session.createdAt as loginTime']),
    order: [
      ['loginTime', 'desc'],
      ['tokenId', 'desc'],
    ],
  },
  async (sessions, { t }) =>
    sessions.map(({ userAgent, ...session }) => ({ ...session, ...describeDevice(session.ipaddr, userAgent, t) })),
);

export const onlineEndpoints = [
  ...rows.endpoints(online.export),

  write(online.signOut, async (work, input) => {
    const { sessionId, ip, ...user } = found(
      await liveSessions(work)
        .select(['session.id as sessionId', 'ip', 'user.id', 'user.orgId', 'userName', 'nickName'])
        .where(tokenId, '=', input.tokenId)
        .executeTakeFirst(),
    );
    await requireMayManage(work, user);
    await work.tx.deleteFrom('session').where('id', '=', sessionId).execute();
    await logSignIn(work.tx, { client: { ip }, now: work.now }, user, 'forcedOut');
    // Any change makes each event stream check its token again, which is how that console learns of it.
    work.changed('session', { orgId: user.orgId, ownerId: user.id });
  }),
];
