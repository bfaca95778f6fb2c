import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique, addColumns }) => {
  await table('helpCall', {
    id: c.id,
    machineId: c.ref('machine'),
    kind: c.key,
    status: c.textOr('waiting'),
    note: c.text,
    callerId: c.int,
    callerName: c.key,
    calledAt: c.time,
    escalatedAt: c.maybeTime,
    answererId: c.maybeInt,
    answererName: c.text,
    answeredAt: c.maybeTime,
    closerName: c.text,
    closedAt: c.maybeTime,
    result: c.text,
    stateBeforeId: c.maybeInt,
  });
  await unique('helpCall', 'machineId, kind', '"closedAt" is null');
  await index('helpCall', 'machineId, calledAt');
  await index('helpCall', 'calledAt');

  await table('callRule', { ...c.editable, kind: c.key, roleIds: c.key, higherRoleIds: c.key, minutes: c.int });
  await unique('callRule', 'kind');

  await addColumns('alarm', { alsoForUsers: c.text, language: c.maybeText });
};
