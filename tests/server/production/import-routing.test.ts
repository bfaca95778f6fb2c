// Set-up times, machines, suppliers and checks, from the sheets that shops keep.
import { expect, test } from 'vitest';
import { languages } from '@shared/core/i18n/languages';
import { machineImport, machines } from '@shared/plant/machines';
import { partImport, parts } from '@shared/production/parts';
import { routing } from '@shared/production/routing';
import { productionOf } from '../../support/production';
import { bookOf, counted, importerOf, sheetOf } from '../../support/sheets';
import { startShop } from '../../support/shop';

const updating = { updateSupport: true };

async function startWithMachines() {
  const shop = await startShop();
  const { admin } = shop;
  const { notes } = await importerOf(admin, machineImport).run([
    ['设备编号', '设备名称', '型号', '设备组'],
    ['CN-01', '数车1号', 'CK6140', '车床'],
    ['CN-02', '数车2号', 'CK6140', '车床'],
    ['MC-01', '立加1号', 'VMC850', '加工中心'],
    ['SW-01', '锯床', 'G4230', '-'],
  ]);
  const stored = async (drawingNumber: string) => (await admin.call(parts.list, { drawingNumber })).rows[0];
  return { ...shop, ...importerOf(admin, partImport), notes, stored };
}

test('a routing sheet gives each operation its set-up, machines, supplier and checks, and they export', async () => {
  const { admin, run, notes, stored } = await startWithMachines();
  expect(notes).toEqual(['New machine groups (2): 车床, 加工中心']);
  expect((await admin.call(machines.list)).rows.map(({ groupName }) => groupName)).toEqual([
    '车床',
    '车床',
    '加工中心',
    '',
  ]);

  const sheet = [
    [
      '图号',
      '品名',
      '工序',
      '工时(分)',
      '调机时间(小时)',
      '机台',
      '外协',
      '委外厂商',
      '交期',
      '单价',
      '转移批量',
      '首件',
      '工序检验',
    ],
    ['P1', '轴', '下料', 1, null, 'sw-01', '自制', null, '2026/4/1', 0.3, null, null, null],
    [null, null, '粗车', 4, 0.5, 'CK6140', '否', null, null, 1.2, '50件', '√', '是'],
    [null, null, '精车', 5, '20分', '同上', null, null, null, null, null, '否', null],
    [null, null, '镀锌', null, null, '外协', '是', '宏达电镀', '3天', '¥0.85', null, null, '需要'],
    [null, null, '铣槽', 2, 1, '加工中心、MC-09', null, null, null, null, null, null, null],
    [null, null, '喷漆', null, null, null, '外发', null, null, null, null, null, null],
  ];
  expect((await run(sheet)).notes).toEqual([
    expect.stringMatching(/do not exist.*MC-09$/),
    expect.stringMatching(/name no supplier.*: 7$/),
    'New suppliers (1): 宏达电镀',
  ]);
  const part = await stored('P1');
  expect(part).toMatchObject({
    operationSeconds: '60 → 240 → 300 → 0 → 120 → 0',
    setupTimes: '- → 30 → 20 → - → 60 → -',
    machineNames: '锯床 → 数车1号, 数车2号 → 数车1号, 数车2号 → - → - → -',
    groupNames: '- → - → - → - → 加工中心 → -',
    batches: '- → 50 → - → - → - → -',
    supplierNames: '- → - → - → 宏达电镀 → - → -',
    leadTimes: '- → - → - → 3 → - → -',
    prices: '- → - → - → 0.85 → - → -',
    firstPieces: '- → Yes → - → - → - → -',
    inspections: '- → Yes → - → Yes → - → -',
  });
  expect(await run(sheet, updating)).toMatchObject(counted(0, 0, 1));
  expect(
    await run(
      sheet.map((row) => row.slice(0, 4)),
      updating,
    ),
  ).toMatchObject(counted(0, 0, 1));

  const fresh = await startWithMachines();
  for (const language of languages) {
    const exported = await admin.download(parts.export, {}, { 'accept-language': language });
    expect(await run(exported, updating)).toEqual({ ...counted(0, 0, 1), notes: [] });
    await fresh.run(exported, updating);
    const { id: _id, operations: _operations, version: _version, ...columns } = part;
    expect(await fresh.stored('P1')).toMatchObject(columns);
  }
});

test('a row with a whole routing has an entry for each operation, and nothing is guessed', async () => {
  const { run, errors, stored } = await startWithMachines();
  const header = ['图号', '品名', '工艺路线', '准备时间（分）', '设备', '外协厂商', '外协周期', '首检'];
  const shaft = [
    'P1',
    '轴',
    '车 → 热处理 → 磨',
    '30 → - → 15',
    'CN-01/CN-02 → - → 立加1号',
    '- → 某热处理厂 → -',
    '- → 2 → -',
    null,
  ];

  expect(
    await errors([
      header,
      shaft.with(3, '30 → 15'),
      shaft.with(0, 'P2').with(3, '30 → - → 99999'),
      shaft.with(0, 'P3').with(6, '- → 两周 → -'),
      shaft.with(0, 'P4').with(7, '看情况 → - → -'),
    ]),
  ).toEqual([
    expect.stringMatching(/^2 D .*has 2 entries, but there are 3/),
    expect.stringMatching(/^3 D .*10080/),
    expect.stringMatching(/^4 G .*“两周” is not a number/),
    expect.stringMatching(/^5 H .*Yes or No/),
  ]);
  expect(await errors([header.with(3, '准备时间'), shaft])).toEqual([expect.stringContaining('names no unit')]);
  expect(await errors([header.with(6, '外协周期(周)'), shaft])).toEqual([expect.stringContaining('another unit')]);

  const { notes } = await run([
    header,
    shaft,
    ['P2', '套', '车、铣', '10、20', '车床', null, null, null],
    ['P3', '垫片', null, 5, '车床', null, null, 'Y'],
  ]);
  expect(notes).toContainEqual(expect.stringMatching(/does not say which operation.*: 3$/));
  expect(await stored('P2')).toMatchObject({ setupTimes: '10 → 20', groupNames: '' });
  expect(await stored('P3')).toMatchObject({ setupTimes: '5', groupNames: '车床', firstPieces: 'Yes' });

  // A dash clears an entry, and an operation that is renamed keeps its id but not its supplier.
  const before = await stored('P1');
  await run([header.slice(0, 4), ['P1', '轴', '车 → 钻 → 磨', '- → 5 →']], updating);
  const after = await stored('P1');
  expect(after).toMatchObject({ setupTimes: '- → 5 → 15', machineNames: before.machineNames, supplierNames: '' });
  expect(after.operations.map(({ id }) => id)).toEqual(before.operations.map(({ id }) => id));

  // The supplier of a part's material does not make its operation an outsourced one.
  await run([
    ['图号', '品名', '供应商', '单价'],
    ['P5', '盖', '某钢材公司', '面议'],
  ]);
  await run([
    ['图号', '品名', '委外', '供应商'],
    ['P6', '盖', '是', '某热处理厂'],
  ]);
  expect([(await stored('P5')).supplierNames, (await stored('P6')).supplierNames]).toEqual(['', '某热处理厂']);

  const twoRows = [
    ['图号', '品名', '工序', '工时(分)', null],
    [null, null, null, '准终', '单件'],
    ['P7', '轴', '车', 40, 2],
  ];
  await run(bookOf({ S: sheetOf(twoRows, ['A1:A2', 'B1:B2', 'C1:C2', 'D1:E1']) }));
  expect(await stored('P7')).toMatchObject({ setupTimes: '40', seconds: 120 });
});

test('imported times reach open orders once the question is answered with yes', async () => {
  const shop = await startWithMachines();
  const make = productionOf(shop);
  const { id: partId } = await make.part(['车'], { name: '轴', drawingNumber: 'P1' });
  const order = await make.order({ partId });
  const sheet = (minutes: number) => [
    ['图号', '品名', '准备时间(分)'],
    ['P1', '轴', minutes],
  ];
  const setup = async () => (await shop.admin.call(routing.ofOrder, order)).operations[0].setupMinutes;

  await shop.run(sheet(10), updating);
  expect(await setup()).toBe(0);
  expect((await shop.preview(sheet(20), updating)).questions).toMatchObject([{ id: 'updateOrders', answer: 'yes' }]);
  await shop.run(sheet(20), { ...updating, matching: { answers: { updateOrders: 'yes' } } });
  expect(await setup()).toBe(20);

  const replaced = [
    ['图号', '品名', '工序', '准备时间(分)'],
    ['P1', '轴', '磨', 90],
  ];
  await shop.run(replaced, { ...updating, matching: { answers: { updateOrders: 'yes' } } });
  expect([(await shop.stored('P1')).setupTimes, await setup()]).toEqual(['90', 20]);
});
