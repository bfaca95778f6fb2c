import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, namedIndex }) => {
  await table('limitRule', {
    ...c.editable,
    kind: c.key,
    effect: c.key,
    enabled: c.on,
    categoryId: `${c.maybeRef('category')} on delete cascade`,
    productId: `${c.maybeRef('product')} on delete cascade`,
    userId: c.maybeRef('user'),
    orgId: c.maybeRef('org'),
    together: c.int,
    margin: c.maybeInt,
    measure: c.maybeText,
    period: c.maybeText,
    pieces: c.maybeInt,
    money: c.maybeInt,
    fromPrice: c.maybeInt,
  });

  await table('limitEvent', {
    id: c.id,
    at: c.time,
    outcome: c.key,
    ruleId: c.int,
    kind: c.key,
    rule: c.text,
    figures: c.text,
    holderId: c.ref('user'),
    orgId: c.ref('org'),
    productId: c.ref('product'),
    quantity: c.int,
    movementId: c.maybeRef('movement'),
    actorName: c.text,
    foremanId: c.maybeRef('user'),
    foremanName: c.text,
    reason: c.text,
    allowedAt: c.maybeTime,
  });
  await index('limitEvent', 'at');
  await index('limitEvent', 'holderId, productId, at');

  const counted = `(action = 'take' or action = 'auditPass' and reason = 'wrongTake') and lent = 0`;
  await namedIndex('drawn', 'movement', '"holderId", "occurredAt"', counted);
};
