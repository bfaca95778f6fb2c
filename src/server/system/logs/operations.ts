import { sql } from 'kysely';
import { logKinds } from '@shared/core/api/route';
import type { Area, Translate } from '@shared/core/i18n/messages';
import { operationLog } from '@shared/system/logs';
import type { Scope } from '@server/core/auth/scope';
import { listing } from '@server/core/lists/listing';
import { areas } from '@server/core/translate';
import { storedMessage, serveRemovals } from './entries';

const titleOf = (t: Translate, area: string) => (areas.includes(area as Area) ? t(`${area as Area}.title`) : area);

/** An entry stores its area's code, and is searched by the reader's word for it. */
const titled = (t: Translate, text: string) =>
  areas.filter((area) => titleOf(t, area).toLowerCase().includes(text.toLowerCase()));

const kindCodes = logKinds.map((kind, code) => sql`when ${sql.lit(kind)} then ${sql.lit(code)}`);

const within = (scope: Scope) => scope.filter(sql.ref('operationLog.orgId'), sql.ref('operationLog.userId'));

/** An entry is filed under whoever acted, but what they sent may be about anyone. So it takes the whole factory's scope. */
const contents = (column: 'input' | 'refusal', scope: Scope, readerId: number) =>
  scope.isEverything
    ? sql<string>`${sql.ref(column)}`
    : sql<string>`case when "operationLog"."userId" = ${readerId} then ${sql.ref(column)} else '' end`;

const remainingUser = sql<number | null>`(select id from "user" where "user".id = "operationLog"."userId")`;

const rows = listing(
  operationLog.list,
  {
    query: ({ db, scope, actor, t }, { title }) =>
      db
        .selectFrom('operationLog')
        .leftJoin('org', 'org.id', 'operationLog.orgId')
        .select(['operationLog.id as operId', 'method as requestMethod', 'url as operUrl'])
        .select(['userName as operName', 'org.name as deptName', 'ip as operIp', 'at as operTime'])
        .select([
          'duration as costTime',
          'area',
          'action',
          'userId as actorId',
          'apiKeyName',
          remainingUser.as('userId'),
        ])
        .select([
          contents('input', scope, actor.id).as('operParam'),
          contents('refusal', scope, actor.id).as('refusal'),
        ])
        .select([
          sql<number>`case kind ${sql.join(kindCodes, sql` `)} else 0 end`.as('businessType'),
          sql<number>`1 - ok`.as('status'),
        ])
        .where(within(scope))
        .$if(!!title, (query) => query.where('area', 'in', ['', ...titled(t, title ?? '')])),
    narrow: true,
    order: ['operTime desc', 'operId desc'],
  },
  async (entries, { t }) =>
    entries.map(({ area, action, actorId, refusal, ...entry }) => ({
      ...entry,
      title: titleOf(t, area),
      method: action ? `${area}.${action}` : area,
      operatorType: Number(actorId !== null),
      jsonResult: null,
      errorMsg: storedMessage(refusal, t),
    })),
);

export const operationLogEndpoints = [
  ...rows.endpoints(operationLog.export),
  ...serveRemovals(operationLog, { table: 'operationLog', topic: 'log', within }),
];
