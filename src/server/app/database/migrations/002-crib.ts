import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique, primaryKey, appendOnly }) => {
  const named = { ...c.editable, name: `${c.key} unique`, initials: c.text };

  await table('category', { ...named, parentId: c.maybeRef('category'), sort: c.int });
  await table('brand', { ...named, code: c.text, logo: c.text, contact: c.text, sort: c.int });
  await table('product', {
    ...c.editable,
    productName: c.key,
    initials: c.text,
    specification: c.key,
    categoryId: c.ref('category'),
    brandId: c.ref('brand'),
    price: `${c.big} check (price >= 0)`,
    material: c.text,
    materialCode: `${c.key} unique`,
    picture: c.text,
    supplierName: c.text,
    supplierContact: c.text,
    kind: c.key,
    loanDays: c.int,
    marked: c.int,
    auditExempt: c.int,
    packSize: c.intOr(1),
    minStock: c.int,
    enabled: c.on,
  });
  await index('product', 'categoryId');
  await index('product', 'brandId');

  await table('machine', {
    ...named,
    code: `${c.key} unique`,
    model: c.text,
    orgId: c.ref('org'),
    note: c.text,
    enabled: c.on,
  });
  await table('shift', {
    ...c.editable,
    name: `${c.key} unique`,
    startTime: c.key,
    endTime: c.key,
    note: c.text,
    enabled: c.on,
  });
  await table('storeroom', { ...named, orgId: c.ref('org'), note: c.text, enabled: c.on });
  await table('cabinet', {
    ...named,
    serialNumber: `${c.key} unique`,
    type: c.key,
    mainCabinetId: c.maybeRef('cabinet'),
    usage: c.key,
    orgId: c.ref('org'),
    takeX: c.int,
    takeY: c.int,
    returnX: c.int,
    returnY: c.int,
    takeCapacity: c.int,
    returnCapacity: c.int,
    takeLimit: c.int,
    advertImage: c.text,
    sort: c.int,
    online: c.int,
    lastContactAt: c.maybeTime,
    enabled: c.on,
  });
  await table(
    'bank',
    { cabinetId: c.partOf('cabinet'), number: c.int, name: c.key, x: c.int, y: c.int },
    primaryKey('cabinetId, number'),
  );
  await table(
    'slot',
    {
      ...c.editable,
      cabinetId: c.partOf('cabinet'),
      side: c.key,
      bank: c.int,
      x: c.int,
      y: c.int,
      position: c.key,
      purpose: c.textOr('stock'),
      productId: c.maybeRef('product'),
      orgId: c.maybeRef('org'),
      occupantId: c.maybeRef('user'),
      enabled: c.on,
      blocked: c.int,
      retired: c.int,
      onHand: c.int,
      held: c.int,
      planned: c.int,
      reserved: c.int,
      maxQty: c.int,
      threshold: c.int,
      counted: c.maybeInt,
      countedAt: c.maybeTime,
    },
    'check ("onHand" >= 0 and planned >= 0 and "onHand" + planned <= "maxQty")',
    'check (held >= "onHand" and reserved >= 0 and held + planned + reserved <= "maxQty")',
  );
  await unique('slot', 'cabinetId, position');
  await index('slot', 'productId');

  await table(
    'slotReservation',
    { slotId: c.partOf('slot'), workOrderId: c.int, quantity: `${c.int} check (quantity >= 0)` },
    primaryKey('slotId, workOrderId'),
  );
  await table(
    'fillPlan',
    {
      id: c.id,
      slotId: c.ref('slot'),
      productId: c.ref('product'),
      storeroomId: c.maybeRef('storeroom'),
      workOrderId: c.maybeInt,
      status: c.textOr('open'),
      quantity: c.int,
      loaded: c.int,
      sheetDigest: c.maybeText,
      note: c.text,
      creatorName: c.text,
      createdAt: c.time,
      closedAt: c.maybeTime,
    },
    'check (loaded >= 0 and loaded <= quantity)',
  );
  await index('fillPlan', 'sheetDigest', '"sheetDigest" is not null');
  await unique('fillPlan', 'slotId', "status = 'open'");

  await table('movement', {
    id: c.id,
    action: c.key,
    productId: c.ref('product'),
    quantity: `${c.int} check (quantity > 0)`,
    value: c.big,
    fromStatus: c.maybeText,
    fromPlace: c.maybeText,
    fromPlaceId: c.maybeInt,
    toStatus: c.key,
    toPlace: c.key,
    toPlaceId: c.maybeInt,
    actorKind: c.key,
    actorId: c.int,
    actorName: c.text,
    holderId: c.maybeRef('user'),
    orgId: c.ref('org'),
    reason: c.maybeText,
    note: c.text,
    documentKind: c.maybeText,
    documentId: c.maybeInt,
    machineId: c.maybeRef('machine'),
    orderId: c.maybeInt,
    charge: c.big,
    occurredAt: c.time,
    recordedAt: c.time,
    reversesId: c.maybeRef('movement'),
    planId: c.maybeRef('fillPlan'),
    planUsed: c.int,
  });
  await index('movement', 'occurredAt');
  await index('movement', 'productId');
  await index('movement', 'holderId');
  await index('movement', 'documentKind, documentId', '"documentKind" is not null');
  await index('movement', 'planId', '"planId" is not null');
  await unique('movement', 'reversesId', '"reversesId" is not null');

  await table('tool', {
    id: c.id,
    code: `${c.key} unique`,
    productId: c.ref('product'),
    status: c.key,
    place: c.key,
    placeId: c.maybeInt,
    condition: c.key,
    cost: c.big,
    supplierName: c.text,
    batch: c.text,
    receivedAt: c.time,
    orgId: c.ref('org'),
    lastMovementId: c.maybeRef('movement'),
    movedAt: c.time,
    planId: c.maybeRef('fillPlan'),
    reservedFor: c.maybeInt,
    holderId: c.maybeRef('user'),
    takenAt: c.maybeTime,
    takeSlotId: c.maybeInt,
    takeMovementId: c.maybeRef('movement'),
    dueAt: c.maybeTime,
    returnedAt: c.maybeTime,
    returnMovementId: c.maybeRef('movement'),
    returnSlotId: c.maybeInt,
    returnerId: c.maybeRef('user'),
    returnReason: c.maybeText,
    auditedAt: c.maybeTime,
    auditorId: c.maybeRef('user'),
    auditPassed: c.maybeInt,
    usageTime: c.big,
    lastRunAt: c.maybeTime,
    regrinds: c.int,
    regroundSize: c.text,
    frozen: c.int,
  });
  await index('tool', 'place, placeId, status');
  await index('tool', 'status, productId');
  await index('tool', 'planId', '"planId" is not null');
  await index('tool', 'reservedFor', '"reservedFor" is not null');
  await index('tool', 'holderId, productId, status');

  await table(
    'movementTool',
    { movementId: c.ref('movement'), toolId: c.ref('tool'), cost: c.big, charge: c.big, before: c.text },
    primaryKey('movementId, toolId'),
  );
  await index('movementTool', 'toolId, movementId');
  await appendOnly('movement');
  await appendOnly('movementTool');
};
