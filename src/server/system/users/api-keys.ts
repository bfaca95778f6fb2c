import { apiKeys } from '@shared/system/api-keys';
import { digest, newToken } from '@server/core/auth/secrets';
import { chosenRow, insertRow, lockRow } from '@server/core/db/rows';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
import { apiKeyPrefix } from '../access/actors';
import { withWithheld } from '../rights/withheld';
import { managedUser } from './user-changes';

const rows = listing(
  apiKeys.list,
  {
    query: ({ db, scope }) =>
      db
        .selectFrom('apiKey')
        .innerJoin('user', 'user.id', 'apiKey.userId')
        .select(['apiKey.id', 'name', 'ending', 'userId', 'user.nickName as personName'])
        .select(['lastUsedAt', 'ip', 'apiKey.createdAt', 'creatorName', 'user.orgId as deptId'])
        .where((eb) => scope.filter(eb.ref('user.orgId'), eb.ref('user.id'))),
    order: ['id desc'],
  },
  (keys, reading) => withWithheld(reading, keys, ['system:apiKey:remove']),
);

export const apiKeyEndpoints = [
  ...rows.endpoints(apiKeys.export),
  write(apiKeys.add, async (work, { name, userId }) => {
    const { tx, actor, now } = work;
    // Or a key that has leaked would outlive its revocation.
    if (actor.apiKeyName !== undefined) throw new Refusal('apiKey.error.byProgram', {}, { code: 403 });
    await chosenRow(tx, 'user', userId, 'userId');
    const { orgId } = await managedUser(work, userId);
    // The log tells a user's keys apart by their names.
    const namesake = tx
      .selectFrom('apiKey')
      .select('id')
      .where((eb) => eb.and({ userId, name }));
    if (await namesake.executeTakeFirst()) throw new Refusal('apiKey.error.nameTaken', { name }, { field: 'name' });

    const key = apiKeyPrefix + newToken();
    const stored = { userId, name, keyHash: digest(key), ending: key.slice(-4) };
    work.changed('user', { orgId, ownerId: userId });
    const id = await insertRow(tx, 'apiKey', { ...stored, createdAt: now, creatorName: actor.name });
    return { id, key };
  }),
  write(apiKeys.revoke, async (work, { ids }) => {
    for (const id of [...new Set(ids)].sort((a, b) => a - b)) {
      const user = await managedUser(work, (await lockRow(work.tx, 'apiKey', id)).userId);
      await work.tx.deleteFrom('apiKey').where('id', '=', id).execute();
      work.changed('user', { orgId: user.orgId, ownerId: user.id });
    }
  }),
];
