import { permissionsOf, type LogKind, type Route } from '@shared/core/api/route';
import { withoutBadgeCodes } from '@shared/system/badges';
import type { Actor } from '@server/core/auth/actor';
import type { Tx } from '@server/core/db/schema';
import type { Refusal } from '@server/core/refusal';

export const isSecretField = (name: string) => /password|secret|token|webhook|^pin$|^badge$/i.test(name);

const defaultKinds: Record<Route['method'], LogKind | 'none'> = {
  GET: 'none',
  POST: 'other',
  PUT: 'edit',
  DELETE: 'remove',
};
const longestInput = 2000;

export interface Operation {
  route: Route;
  actor: Actor;
  url: string;
  ip: string;
  input: Record<string, unknown>;
  at: number;
  /** On `performance.now()`'s scale. */
  started: number;
}

const withoutSecrets = (name: string, value: unknown) => {
  if (isSecretField(name)) return undefined;
  return value instanceof File ? value.name : value;
};

const kindOf = (route: Route) => route.log ?? defaultKinds[route.method];

export const isLogged = (route: Route) => kindOf(route) !== 'none';

export async function logOperation(
  tx: Tx,
  { route, actor, url, ip, input, at, started }: Operation,
  refusal?: Refusal,
) {
  const kind = kindOf(route);
  if (kind === 'none') return;
  await tx
    .insertInto('operationLog')
    .values({
      area: route.area,
      action: permissionsOf(route.permission)[0]?.split(':').at(-1) ?? '',
      kind,
      method: route.method,
      url: url.slice(0, 255),
      userId: actor.kind === 'user' ? actor.id : null,
      userName: actor.userName,
      apiKeyName: actor.apiKeyName,
      orgId: actor.orgId,
      ip,
      input: withoutBadgeCodes(JSON.stringify(input, withoutSecrets)).slice(0, longestInput).toWellFormed(),
      ok: Number(!refusal),
      refusal: refusal ? withoutBadgeCodes(JSON.stringify({ key: refusal.key, params: refusal.params })) : '',
      at,
      duration: Math.round(performance.now() - started),
    })
    .execute();
}
