import { expect, test } from 'vitest';
import { machineImport, machines } from '@shared/plant/machines';
import { partImport, parts } from '@shared/production/parts';
import { partRequestActions, partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { session } from '@shared/system/session';
import { userImport, users } from '@shared/system/users';
import { productionOf } from '../../support/production';
import { counted, importerOf, readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

const updating = { updateSupport: true };

test('machines are known by their numbers, and their organizations by name or by path', async () => {
  const { admin, given } = await startShop();
  const { run, errors } = importerOf(admin, machineImport);
  const [north, south] = [await given.org('North'), await given.org('South')];
  const [, milling] = [await given.org('Milling', north), await given.org('Milling', south)];
  const header = ['机床编号', '机床名称', '车间', '型号'];

  expect(await errors([header, ['M1', 'Mill 1', 'Milling'], ['m1', 'Mill 1', 'Nowhere']])).toEqual([
    expect.stringMatching(/^2 C Organization: Several records match “Milling”/),
    '3 A Machine number: “m1” is also in row 2.',
    '3 B Machine name: “Mill 1” is also in row 2.',
  ]);
  expect(
    await importerOf(await given.user({ permissions: ['cutter:machine:import'] }), machineImport).errors([
      header,
      ['M1', 'Mill 1', 'Nowhere'],
    ]),
  ).toEqual([expect.stringMatching(/^2 C Organization: Organization “Nowhere” does not exist/)]);
  expect(await run([header, ['M1', 'Mill 1', 'South/Milling']])).toMatchObject(counted(1, 0, 0));
  expect(await run([header, ['ｍ１', 'Mill 1', 'Milling', 'VMC850']], updating)).toMatchObject(counted(0, 1, 0));
  expect((await admin.call(machines.list)).rows).toMatchObject([{ code: 'M1', orgId: milling, model: 'VMC850' }]);
  expect(await errors([header, ['M2', 'Mill 1', 'North']])).toEqual([expect.stringMatching(/^2 B .* already in use/)]);

  const rated = (unit: string, rate: unknown) => [
    ['机床编号', '机床名称', `工时费率(${unit})`],
    ['M1', 'Mill 1', rate],
  ];
  expect(await errors(rated('元/分钟', 2))).toEqual([expect.stringContaining('元/分钟')]);
  expect(await errors(rated('元/小时', -1))).toEqual([expect.stringMatching(/^2 C Hourly rate/)]);
  expect(await run(rated('元/小时', 85.5), updating)).toMatchObject(counted(0, 1, 0));
  expect(await run(rated('元/h', ''), updating)).toMatchObject(counted(0, 0, 1));
  expect(readSheet(await admin.download(machines.export)).rows).toMatchObject([{ 'Hourly rate': 85.5 }]);
});

test("an import neither adds nor reads anything outside the caller's scope", async () => {
  const { admin, given } = await startShop();
  const [own, other] = [await given.org('Own'), await given.org('Other')];
  await admin.call(machines.add, { code: 'X', name: 'Theirs', orgId: other });
  const { userName } = await given.user({ orgId: other });
  const permissions = ['cutter:machine:import', 'system:user:import'];
  const limited = await given.user({ orgId: own, dataScope: '3', permissions });
  const outside = expect.stringContaining('outside your data scope');

  for (const [routes, header, key] of [
    [machineImport, ['Machine number', 'Machine name', 'Organization'], 'X'],
    [userImport, ['Login ID', 'Full name', 'Organization'], userName],
  ] as const)
    expect(
      await importerOf(limited, routes).errors([
        [...header],
        [key, 'Theirs', 'Other'],
        ['new1', 'A', 'Other'],
        ['new2', 'B', 'Own'],
      ]),
    ).toEqual([outside, outside]);
});

test('users get their roles by any name, and the one first password', async () => {
  const { admin, anonymous, given } = await startShop();
  const { run, errors } = importerOf(admin, userImport);
  await given.org('铣削车间');
  const header = ['登录名称', '用户名称', '部门', '角色', '手机号码', '工牌号', '用户性别', '账号状态'];
  const wang = [
    'wang',
    '王磊',
    '铣削车间',
    '操作工、Inspector',
    13_800_001_001,
    { t: 'n', v: 7, z: '0000' },
    '男',
    '正常',
  ];
  const li = ['li', '李强', '铣削车间', null, null, null, null, '停用'];

  expect(await errors([header, wang.with(3, 'Wizard').with(4, 1234), li.with(0, 'l i').with(5, '0007')])).toEqual([
    expect.stringMatching(/^2 D Roles: .*“Wizard” does not exist/),
    '2 E Phone: Incorrect phone number format',
    expect.stringMatching(/^3 A Login ID: .*no spaces/),
    '3 F Badge number: “0007” is also in row 2.',
  ]);
  expect(await run([header, wang], { password: 'first one!' })).toEqual({ ...counted(1, 0, 0), notes: [] });
  expect(await run([header, wang, li])).toEqual({
    ...counted(1, 0, 1),
    notes: [expect.stringContaining('without a password: 1')],
  });

  expect((await admin.call(users.list)).rows.slice(1)).toMatchObject([
    {
      userName: 'wang',
      roleNames: 'Operator, Inspector',
      phonenumber: '13800001001',
      badge: '0007',
      sex: '0',
      status: '0',
    },
    { userName: 'li', roleNames: '', status: '1' },
  ]);
  expect((await anonymous.attempt(session.signIn, { username: 'wang', password: 'first one!' })).code).toBe(200);
  expect(
    await run([header, li.with(0, 'LI').with(7, 'Enabled')], { ...updating, password: 'not for li' }),
  ).toMatchObject(counted(0, 1, 0));
  expect((await anonymous.attempt(session.signIn, { username: 'li', password: 'not for li' })).code).toBe(400);
});

test('an import grants no role that its user could not grant, and logs no password', async () => {
  const { given, db } = await startShop();
  await given.org('Own');
  const clerk = await given.user({ permissions: ['system:user:import'] });
  const rows = [
    ['Login ID', 'Full name', 'Organization', 'Roles'],
    ['boss', 'Boss', 'Own', 'admin'],
  ];

  expect(await importerOf(clerk, userImport).errors(rows, { password: 'first one!' })).toEqual([
    expect.stringMatching(/^2 D Roles: /),
  ]);
  expect(await db.selectFrom('operationLog').select('input').execute()).toEqual([{ input: '{"file":"import.xlsx"}' }]);
});

test("a part's routing and times come from its row, and must agree with each other", async () => {
  const { admin } = await startShop();
  const { run, errors } = importerOf(admin, partImport);
  const header = ['零件名称', '图号', '版本', '工艺路线', '各工序工时（秒）', '单件工时（秒）'];
  const shaft = ['传动轴', 'CD-01', 'A', '粗车、精车', '120, 90', 210];
  const operationsOf = async () => (await admin.call(parts.list)).rows.map(({ operations }) => operations);

  expect(await errors([header, shaft.with(4, 120), shaft.with(2, 'B').with(4, null), shaft])).toEqual([
    expect.stringMatching(/^2 E .* for each operation. There are 2/),
    expect.stringMatching(/^3 F .* add up to 0, not 210/),
    '4 B Drawing number: “CD-01 A” is also in row 2.',
  ]);
  expect(await run([header, shaft, ['垫片', 'DP-02', null, null, null, 15]])).toMatchObject(counted(2, 0, 0));
  expect(await run([header, ['传动轴', 'cd-01', 'A', '粗车 → 铣槽, 去毛刺 → 精车']], updating)).toMatchObject(
    counted(0, 1, 0),
  );
  expect(await operationsOf()).toMatchObject([
    [
      { name: '粗车', seconds: 120 },
      { name: '铣槽, 去毛刺', seconds: 0 },
      { name: '精车', seconds: 90 },
    ],
    [{ seconds: 15 }],
  ]);
});

test('work orders are added once, with or without a number, and change only until they are accepted', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { run, errors } = importerOf(admin, partRequestImport);
  for (const revision of ['A', 'B'])
    await productionOf(shop).part(['Turn'], { name: 'Shaft', drawingNumber: 'CD-01', revision });
  const header = ['工单号', '图号', '版本', '零件', '客户', '数量', '交期'];
  const plain = [null, 'CD-01', 'A', null, 'Acme', 100, '2026年4月1日'];
  const numbered = ['WO26030001', null, 'B', 'Shaft', 'Acme', '1,500', { t: 'n', v: 46_113, z: 'm/d/yy' }];

  expect(
    await errors([
      header,
      plain.with(2, null),
      plain.with(6, '4/1/2026'),
      plain.with(3, 'Gear'),
      plain.with(1, null),
      plain,
      plain.with(5, 7),
    ]),
  ).toEqual([
    expect.stringMatching(/^2 B Drawing: Several records match/),
    expect.stringMatching(/^3 G Due: .*ambiguous/),
    '4 D Part: The drawing CD-01 A is “Shaft”, not “Gear”.',
    '5 B Drawing: Drawing cannot be empty',
    expect.stringMatching(/^7 .*is also in row 6/),
  ]);
  expect(await run([header, plain, numbered])).toMatchObject(counted(2, 0, 0));
  expect(await run([header, plain, numbered], updating)).toMatchObject(counted(0, 0, 2));
  expect(await run([header, plain.with(5, 120)], updating)).toMatchObject(counted(0, 1, 0));
  const { rows } = await admin.call(partRequests.waiting);
  expect(rows).toMatchObject([
    { code: 'WO26030001', revision: 'B', quantity: 1500, dueDate: '2026-04-01' },
    { code: 'WO26030002', revision: 'A', quantity: 120, dueDate: '2026-04-01' },
  ]);

  await admin.call(partRequestActions.accept, { id: rows[0].id });
  expect(await errors([header, numbered.with(5, 9)], updating)).toEqual([
    expect.stringMatching(/^2 A Work order: .*WO26030001/),
  ]);
});

test("a sheet's totals and signatures become no parts, and a second table is not read by the first one's header", async () => {
  const { admin } = await startShop();
  const { run, errors } = importerOf(admin, partImport);
  const rows = [
    ['零件名称', '图号', '版本'],
    ['传动轴', 'CD-01', '-'],
  ];

  expect(await errors([...rows, ['图号', '零件名称'], ['DP-02', '垫片']])).toEqual([
    expect.stringMatching(/^3 : This row is a second header/),
  ]);
  expect(await run([...rows, ['合计', '1项'], ['制表人：张三', '审核人：李四']])).toEqual({
    ...counted(1, 0, 0),
    notes: ['Rows taken for headings, totals or footnotes, and so left out (2): 3, 4'],
  });
  expect((await admin.call(parts.list)).rows).toMatchObject([{ drawingNumber: 'CD-01', revision: '-' }]);
});

test('an operation that comes twice keeps both its times, and minutes are not taken for seconds', async () => {
  const { admin } = await startShop();
  const { run, errors } = importerOf(admin, partImport);
  const header = ['零件名称', '图号', '工艺路线', '各工序工时（秒）'];
  const shaft = ['传动轴', 'CD-01', '车 → 铣 → 车', '10 → 20 → 30'];

  expect(await errors([header.with(3, '各工序工时（天）'), shaft])).toEqual([expect.stringContaining('another unit')]);
  await run([header.with(3, '各工序工时（分钟）'), shaft]);
  expect((await admin.call(parts.list)).rows).toMatchObject([{ operationSeconds: '600 → 1200 → 1800' }]);
  expect(await run([header, shaft.slice(0, 2)], updating)).toMatchObject(counted(0, 0, 1));
});

test('a work order is not lost for starting like a totals row, nor doubled by the letter case of its number', async () => {
  const shop = await startShop();
  const { run } = importerOf(shop.admin, partRequestImport);
  await productionOf(shop).part(['Turn'], { name: 'Shaft', drawingNumber: '420' });
  const rows = (code: string) => [
    ['备注', '客户', '工单号', '图号', '数量', '交期'],
    [null, 'Total', code, 420, 5, '2026/4/1'],
    ['注：加急', 'Acme', '/', 420, 5, '2026/4/1'],
    [null, 'Other', '/', 420, 5, '2026/4/1'],
  ];

  expect(await run(rows('wo-1'))).toEqual({ ...counted(3, 0, 0), notes: [] });
  expect(await run(rows('WO-1'))).toMatchObject(counted(0, 0, 3));
});
