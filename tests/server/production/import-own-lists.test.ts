import { expect, test } from 'vitest';
import { machineImport, machines } from '@shared/plant/machines';
import { partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { partImport, parts } from '@shared/production/parts';
import { orgs } from '@shared/system/orgs';
import { userImport, users } from '@shared/system/users';
import { bookOf, counted, fileOf, importerOf, sheetOf } from '../../support/sheets';
import { startShop } from '../../support/shop';
import { machineList, partList, staffList } from '../../support/shop-lists';

const updating = { updateSupport: true };
const answering = (answers) => ({ matching: JSON.stringify({ answers }) });
const proposals = ({ questions }) => answering(Object.fromEntries(questions.map(({ id, answer }) => [id, answer])));
const previewOf = (client, { preview }, rows, more = {}) => client.call(preview, { file: fileOf(rows), ...more });
const proposedRoles = ({ questions }) =>
  questions.map(({ choices, answer }) => choices.find(({ value }) => value === answer).label);

async function orgPaths(admin) {
  const all = await admin.call(orgs.list, {});
  const pathOf = ({ parentId, deptName }) => {
    const parent = all.rows.find(({ deptId }) => deptId === parentId);
    return parent ? `${pathOf(parent)}/${deptName}` : '';
  };
  return all.rows.map(pathOf).filter(Boolean).sort();
}

test.each([
  ['people first', ['people', 'machines', 'parts']],
  ['people last', ['parts', 'machines', 'people']],
] as const)("a shop's own lists import as they are, %s", async (_, order) => {
  const { admin } = await startShop();
  const lists = {
    people: [userImport, staffList],
    machines: [machineImport, machineList],
    parts: [partImport, partList],
  };
  const results = {};
  for (const name of order) {
    const [routes, rows] = lists[name];
    const before = await orgPaths(admin);
    const preview = await previewOf(admin, routes, rows);
    expect(await orgPaths(admin)).toEqual(before);
    expect(preview.errors).toEqual([]);
    expect(proposedRoles(preview)).toEqual(name === 'people' ? ['Operator', 'Crib attendant'] : []);
    results[name] = await importerOf(admin, routes).run(rows, proposals(preview));
    expect(preview.outcomes).toContainEqual(expect.objectContaining({ outcome: 'added', total: results[name].added }));
    expect(await importerOf(admin, routes).run(rows, updating)).toMatchObject(counted(0, 0, results[name].added));
  }

  const naming = (names: string) => expect.arrayContaining([expect.stringContaining(names)]);
  expect(results).toEqual({
    people: { ...counted(3, 0, 0), notes: naming('班次') },
    machines: { ...counted(20, 0, 0), notes: naming('品牌, 系统, 行程') },
    parts: { ...counted(2, 0, 0), notes: naming('客户, 计件单价') },
  });
  expect(await orgPaths(admin)).toEqual(['/CNC一车间', '/CNC二车间', '/刀具室']);
  expect((await admin.call(users.list)).rows.slice(1)).toMatchObject([
    { userName: 'H001', nickName: '员工甲', deptName: 'CNC一车间', roleNames: 'Operator', badge: '0008123456' },
    { userName: 'H002', deptName: 'CNC二车间', roleNames: 'Operator', phonenumber: '', badge: '0008123457' },
    { userName: 'H003', deptName: '刀具室', roleNames: 'Crib attendant', phonenumber: '13800000003' },
  ]);
  const listed = await admin.call(machines.list);
  expect(listed.total).toBe(20);
  expect(listed.rows[0]).toMatchObject({ code: 'CNC-01', name: '加工中心1', model: 'T-V856', orgName: 'CNC一车间' });
  expect((await admin.call(parts.list)).rows).toMatchObject([
    {
      drawingNumber: 'HD-001',
      name: '阀体',
      revision: 'A',
      material: 'AL6061',
      operationNames: 'CNC一夹 → CNC二夹 → 阳极(外发)',
      operationSeconds: '360 → 240 → 0',
    },
    { drawingNumber: 'HD-002', name: '法兰', material: 'SUS304', operations: [{ name: '车削', seconds: 300 }] },
  ]);
});

test('a job title gets the role that the user answers, among those that they may give', async () => {
  const { admin, given } = await startShop();
  const { run, errors } = importerOf(admin, userImport);
  const titles = ['系统管理员', 'Administrator', '销售经理', '仓管', '车间主任', '品檢', 'CNC Machinist', '-'];
  const rows = [
    ['員工代號', '員工姓名', '職稱'],
    ...titles.map((title, index) => [`E${index}`, `员工${index}`, title]),
  ];

  const preview = await previewOf(admin, userImport, rows);
  const none = 'No role';
  expect(proposedRoles(preview)).toEqual([none, none, none, 'Storekeeper', 'Supervisor', 'Inspector', 'Operator']);
  expect(await errors(rows)).toContainEqual(expect.stringMatching(/^5 C .*Which role .*“仓管”/));

  const clerk = await given.user({ permissions: ['system:user:import'] });
  const [offered, all] = [(await previewOf(clerk, userImport, rows)).questions[6], preview.questions[6]];
  const operator = all.choices.find(({ label }) => label === 'Operator');
  expect(offered).toMatchObject({ answer: 'none', choices: expect.not.arrayContaining([operator]) });
  const one = [rows[0], rows[7]];
  expect(await importerOf(clerk, userImport).errors(one, answering({ [all.id]: operator.value }))).toHaveLength(1);

  const rolesOfOne = async () => (await admin.call(users.list, { userName: 'E6' })).rows[0].roleNames;
  await run(one, answering({ [all.id]: 'none' }));
  expect(await rolesOfOne()).toBe('');
  await run(one, { ...updating, ...answering({ [all.id]: operator.value }) });
  expect(await run([rows[0], rows[7].with(2, '厂长')], updating)).toMatchObject(counted(0, 0, 1));
  expect(await rolesOfOne()).toBe('Operator');
});

test("missing organizations are created by path, for rows that are saved, within the caller's rights", async () => {
  const { admin, given } = await startShop();
  const { run } = importerOf(admin, machineImport);
  const list = (...names: string[]) => [
    ['资产编号', '资产名称', '使用部门'],
    ...names.map((name, index) => [`M${index}`, `Mill ${index}`, name]),
  ];

  expect((await run(list('铣削', '二厂/铣削', '二厂 > 车削', '无', ''))).notes).toEqual([
    'New organizations (3): 二厂, 铣削, 车削',
  ]);
  expect(await run(list('Elsewhere'))).toMatchObject(counted(0, 0, 1));
  expect(await orgPaths(admin)).toEqual(['/二厂', '/二厂/车削', '/二厂/铣削']);

  const orgId = await given.org('Own');
  const adding = ['cutter:machine:import', 'system:dept:add'];
  const errorsOf = async (dataScope, permissions, name: string) =>
    importerOf(await given.user({ orgId, dataScope, permissions }), machineImport).errors([
      ['Asset No', 'Description', 'Dept'],
      ['N1', 'Lathe', name],
    ]);
  expect(await errorsOf('1', adding.slice(0, 1), 'Cell')).toEqual([expect.stringContaining('may not add organiz')]);
  expect(await errorsOf('4', adding, '二厂/Cell')).toEqual([expect.stringContaining('outside your data scope')]);
  expect(await errorsOf('3', adding, 'Cell')).toEqual([expect.stringMatching(/^2 C Organization/)]);
  expect(await errorsOf('4', adding, 'Cell')).toEqual([]);
  expect(await orgPaths(admin)).toEqual(['/Own', '/Own/Cell', '/二厂', '/二厂/车削', '/二厂/铣削']);
});

test('a phone or card number that was saved as a quantity keeps its digits', async () => {
  const { admin } = await startShop();
  await importerOf(admin, userImport).run([
    ['Employee No.', 'Name', 'Mobile', 'Card No.'],
    ['E1', 'One', '13800000001.0', '8123456.0'],
    ['E2', 'Two', '13,800,000,002', '12.0'],
  ]);
  expect((await admin.call(users.list)).rows.slice(1)).toMatchObject([
    { phonenumber: '13800000001', badge: '8123456' },
    { phonenumber: '13800000002', badge: '12.0' },
  ]);
});

test('machines that share a name are told apart by their numbers, once', async () => {
  const { admin } = await startShop();
  const { run } = importerOf(admin, machineImport);
  const rows = [['機台代號', '機台名稱'], ...['A1', 'A2'].map((code) => [code, '車床'])];

  expect(await run(rows)).toEqual({ ...counted(2, 0, 0), notes: [expect.stringContaining('車床')] });
  expect(await run(rows.slice(0, 2), updating)).toEqual({ ...counted(0, 0, 1), notes: [] });
  expect((await admin.call(machines.list)).rows).toMatchObject([{ name: '車床 A1' }, { name: '車床 A2' }]);
});

test("a part's later rows may be blank, merged or out of order, but may not disagree or repeat", async () => {
  const { admin } = await startShop();
  const { run, errors } = importerOf(admin, partImport);
  const header = ['图号', '品名', '版本', '材质', '工序', '工时(分)'];
  const first = (drawing: string) => [drawing, '轴', 'A', '45', '车', 1.5];
  const rest = [null, null, null, null, '钻孔、攻丝', 2];

  await run([
    header,
    first('P1'),
    rest,
    first('P2'),
    rest.with(0, 'P2'),
    first('P3'),
    rest.with(0, '同上').with(1, '同上'),
  ]);
  await run(bookOf({ S: sheetOf([header, first('P4'), rest], ['A2:A3', 'B2:B3', 'C2:C3', 'D2:D3']) }));
  await run([
    ['Part No.', 'Description', 'Rev', 'Op No', 'Operation', 'Run time (h)'],
    ['P5', '轴', 'A', 'OP100', '钻孔、攻丝', '2 min'],
    ['P5', '轴', 'A', 'OP20', '车', 0.025],
  ]);
  const stored = (await admin.call(parts.list)).rows;
  expect(
    stored.map((part) => `${part.drawingNumber} ${part.revision}: ${part.operationNames}, ${part.operationSeconds}`),
  ).toEqual([1, 2, 3, 4, 5].map((number) => `P${number} A: 车 → 钻孔、攻丝, 90 → 120`));

  expect(
    await errors([header, rest, first('Q1'), first('Q1'), rest.with(3, '40Cr'), first('Q2'), first('Q1')]),
  ).toEqual([
    expect.stringMatching(/^2 A .*cannot be empty/),
    expect.stringMatching(/^2 B .*cannot be empty/),
    expect.stringMatching(/^4 E .*“Q1 A 车” is also in row 3/),
    expect.stringMatching(/^5 D Material: Material differs from row 3/),
    expect.stringMatching(/^7 E .*is also in row 3/),
  ]);
  expect(await errors(bookOf({ S: sheetOf([header, first('Q3'), rest.with(5, null)], ['F2:F3']) }))).toEqual([
    expect.stringMatching(/^3 F .*merged with the row above/),
  ]);
});

test("a time is in its cell's unit or its header's, and one without any is asked about", async () => {
  const { admin } = await startShop();
  const { run, errors } = importerOf(admin, partImport);
  const sheet = (header: string, time: unknown) => [
    ['图号', '品名', header],
    ['P1', '轴', time],
  ];
  async function secondsFrom(header: string, time: unknown, more = {}) {
    await run(sheet(header, time), { ...updating, ...more });
    return (await admin.call(parts.list)).rows[0].seconds;
  }

  for (const [header, time, seconds] of [
    ['工时(分/件)', 6, 360],
    ['標準工時（小時）', 0.5, 1800],
    ['工时/min', '0.33', 20],
    ['Cycle time (sec)', '1,200', 1200],
    ['单件工时(分)', '4.5E+00', 270],
    ['单件工时(分)', '30秒', 30],
    ['单件工时', '1分15秒', 75],
    ['单件工时', { t: 'n', v: 2, z: '0"分"' }, 120],
  ] as const)
    expect([header, await secondsFrom(header, time)]).toEqual([header, seconds]);

  const [question] = (await previewOf(admin, partImport, sheet('单件工时', 7))).questions;
  expect(question.answer).toBeUndefined();
  expect(await errors(sheet('单件工时', 7))).toEqual([expect.stringMatching(/^2 C .*names no unit/)]);
  expect(await secondsFrom('单件工时', 7, answering({ [question.id]: 'minutes' }))).toBe(420);
  expect(await errors(sheet('节拍(件/小时)', 7))).toEqual([expect.stringContaining('another unit')]);
  expect(await errors(sheet('工时(分)', '1:30'))).toEqual([expect.stringContaining('is not a time')]);
  expect(await errors(sheet('工时(分)', '1,5'))).toEqual([expect.stringContaining('ambiguous')]);
});

test("an ERP's order lines become work orders, with the workshop that they name", async () => {
  const { admin } = await startShop();
  await importerOf(admin, partImport).run(partList);
  const lines = [
    ['SO-1', '客户甲', 'HD-001', '阀体', 50, '2026/4/1', '一课'],
    ['SO-1', '客户甲', 'HD-002', '法兰', 80, '2026/4/2', '一课'],
  ];

  for (const [index, header] of [
    ['单据编号', '购货单位', '物料编码', '物料名称', '销售数量', '要货日期', '生产车间'],
    ['订单号', '客户简称', '存货编码', '存货名称', '数量', '预发货日期', '部门'],
    ['訂單單號', '客戶簡稱', '品號', '品名', '訂單數量', '預交日', '生產部門'],
    ['PO #', 'Client', 'Part No.', 'Description', 'Order Qty', 'Delivery Date', 'Department'],
  ].entries())
    expect(await importerOf(admin, partRequestImport).run([header, ...lines], updating)).toEqual(
      index === 0
        ? { ...counted(2, 0, 0), notes: ['New organizations (1): 一课'] }
        : { ...counted(0, 0, 2), notes: [] },
    );
  expect((await admin.call(partRequests.waiting)).rows).toMatchObject([
    { partName: '阀体', customer: '客户甲', customerReference: 'SO-1', quantity: 50, orgName: '一课' },
    { partName: '法兰', quantity: 80, dueDate: '2026-04-02' },
  ]);
});
