import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique, primaryKey }) => {
  const names = { nameZh: c.key, nameTw: c.text, nameEn: c.text };

  await table('org', {
    ...c.editable,
    parentId: c.maybeRef('org'),
    name: c.key,
    initials: c.text,
    sort: c.int,
    leader: c.text,
    phone: c.text,
    email: c.text,
    enabled: c.on,
    createdAt: c.time,
  });
  await unique('org', 'parentId, name');

  await table('user', {
    ...c.editable,
    orgId: c.ref('org'),
    userName: c.key,
    signInName: `${c.key} unique`,
    nickName: c.key,
    initials: c.text,
    phone: c.text,
    email: c.text,
    sex: c.textOr('2'),
    avatar: c.text,
    badge: c.text,
    passwordHash: c.key,
    enabled: c.on,
    remark: c.text,
    createdAt: c.time,
    lastSignInAt: c.maybeTime,
    lastSignInIp: c.text,
  });
  await index('user', 'orgId');
  for (const column of ['phone', 'email', 'badge']) await unique('user', column, `${column} <> ''`);

  await table('role', {
    ...c.editable,
    key: `${c.key} unique`,
    name: `${c.key} unique`,
    sort: c.int,
    companyId: c.maybeRef('org'),
    dataScope: c.key,
    menusLinked: c.on,
    orgsLinked: c.on,
    enabled: c.on,
    remark: c.text,
    createdAt: c.time,
  });
  await table('menu', {
    ...c.editable,
    builtInKey: `${c.maybeText} unique`,
    parentId: c.maybeRef('menu'),
    type: c.key,
    ...names,
    sort: c.int,
    path: c.text,
    component: c.text,
    query: c.text,
    icon: c.text,
    permissions: c.text,
    visible: c.on,
    cached: c.on,
    affix: c.int,
    enabled: c.on,
    createdAt: c.time,
  });
  await table('userRole', { userId: c.partOf('user'), roleId: c.ref('role') }, primaryKey('userId, roleId'));
  await table('roleMenu', { roleId: c.partOf('role'), menuId: c.ref('menu') }, primaryKey('roleId, menuId'));
  await table('roleOrg', { roleId: c.partOf('role'), orgId: c.partOf('org') }, primaryKey('roleId, orgId'));

  await table('session', {
    id: c.id,
    tokenHash: `${c.key} unique`,
    userId: c.partOf('user'),
    ip: c.text,
    userAgent: c.text,
    createdAt: c.time,
    expiresAt: c.time,
  });
  await table('captcha', { uuid: `${c.key} primary key`, answer: c.key, expiresAt: c.time });
  await table('signInLock', { name: `${c.key} primary key`, failures: c.int, lastFailureAt: c.time });
  await table('personalCode', {
    userId: `${c.partOf('user')} primary key`,
    codeHash: `${c.key} unique`,
    expiresAt: c.time,
  });

  // The logs name people and organizations without holding on to them.
  await table('signInLog', {
    id: c.id,
    userName: c.text,
    orgId: c.maybeInt,
    ip: c.text,
    ok: c.int,
    event: c.key,
    at: c.time,
  });
  await index('signInLog', 'at');
  await table('operationLog', {
    id: c.id,
    area: c.key,
    action: c.text,
    kind: c.key,
    method: c.key,
    url: c.key,
    userId: c.maybeInt,
    userName: c.text,
    orgId: c.maybeInt,
    ip: c.text,
    input: c.text,
    ok: c.int,
    refusal: c.text,
    at: c.time,
    duration: c.int,
  });
  await index('operationLog', 'at');
  await table(
    'idempotency',
    { actor: c.key, key: c.key, fingerprint: c.key, result: c.text, createdAt: c.time },
    primaryKey('actor, key'),
  );
  await index('idempotency', 'createdAt');

  await table('parameter', {
    ...c.editable,
    key: `${c.key} unique`,
    name: c.text,
    value: c.text,
    valueType: c.textOr('text'),
    remark: c.text,
    createdAt: c.time,
  });
  await table('dictType', {
    ...c.editable,
    type: `${c.key} unique`,
    ...names,
    enabled: c.on,
    remark: c.text,
    createdAt: c.time,
  });

  await table('dictEntry', {
    ...c.editable,
    typeId: c.ref('dictType'),
    value: c.key,
    ...names,
    sort: c.int,
    listClass: c.textOr('default'),
    isDefault: c.int,
    enabled: c.on,
    remark: c.text,
    createdAt: c.time,
  });
  await unique('dictEntry', 'typeId, value');

  await table('numberRule', { ...c.editable, key: `${c.key} unique`, name: c.text, remark: c.text, createdAt: c.time });
  await table('numberSegment', {
    ...c.editable,
    ruleId: c.partOf('numberRule'),
    sort: c.int,
    kind: c.key,
    value: c.text,
    start: c.intOr(1),
    step: c.intOr(1),
    width: c.intOr(4),
    reset: c.textOr('never'),
  });
  await table('numberCounter', { ruleId: c.partOf('numberRule'), day: c.key, last: c.big }, primaryKey('ruleId, day'));
  await table('assignedNumber', { ruleId: c.ref('numberRule'), number: c.key }, primaryKey('ruleId, number'));

  await table('image', {
    key: `${c.key} primary key`,
    type: c.key,
    bytes: c.bytes,
    uploadedBy: c.int,
    createdAt: c.time,
  });
};
