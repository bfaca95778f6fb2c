import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique, primaryKey }) => {
  await table(
    'stockCount',
    {
      id: c.id,
      code: `${c.key} unique`,
      cabinetId: c.maybeRef('cabinet'),
      storeroomId: c.maybeRef('storeroom'),
      orgId: c.ref('org'),
      status: c.textOr('counting'),
      note: c.text,
      creatorId: c.maybeInt,
      creatorName: c.text,
      createdAt: c.time,
      submitterName: c.text,
      submittedAt: c.maybeTime,
      closerName: c.text,
      closedAt: c.maybeTime,
    },
    'check (("cabinetId" is null) <> ("storeroomId" is null))',
  );
  await unique('stockCount', 'cabinetId', '"closedAt" is null');
  await unique('stockCount', 'storeroomId', '"closedAt" is null');

  await table('countLine', {
    id: c.id,
    countId: c.partOf('stockCount'),
    place: c.key,
    placeId: c.int,
    productId: c.ref('product'),
    orgId: c.ref('org'),
    book: c.maybeInt,
    counted: `${c.maybeInt} check (counted >= 0)`,
    declaredLost: c.int,
    bookCodes: c.textOr('[]'),
    missingCodes: c.textOr('[]'),
    counterId: c.maybeRef('user'),
    counterName: c.text,
    countedAt: c.maybeTime,
  });
  await unique('countLine', 'countId, placeId, productId');

  await table('approvalRequest', {
    id: c.id,
    kind: c.key,
    status: c.textOr('unapproved'),
    productId: c.ref('product'),
    quantity: `${c.int} check (quantity > 0)`,
    value: c.big,
    place: c.key,
    placeId: c.maybeInt,
    orgId: c.ref('org'),
    personId: c.maybeRef('user'),
    ofStock: c.int,
    countId: c.maybeRef('stockCount'),
    lineId: `${c.maybeRef('countLine')} unique`,
    note: c.text,
    requesterId: c.maybeInt,
    requesterName: c.text,
    requestedAt: c.time,
    deciderName: c.text,
    decisionNote: c.text,
    decidedAt: c.maybeTime,
    withdrawn: c.int,
    posted: c.maybeInt,
  });
  await index('approvalRequest', 'decidedAt');
  await index('approvalRequest', 'countId');
  await index('approvalRequest', 'productId, placeId');
  await table(
    'requestTool',
    { requestId: c.partOf('approvalRequest'), toolId: c.ref('tool') },
    primaryKey('requestId, toolId'),
  );

  await table(
    'auditOf',
    { movementId: c.ref('movement'), returnMovementId: c.maybeRef('movement'), exempt: c.int },
    primaryKey('movementId'),
  );
  await index('movement', 'occurredAt, action, holderId', "action in ('auditPass', 'auditFail')");
  await index('movement', 'holderId, action, reversesId', "action = 'auditFail'");
};
