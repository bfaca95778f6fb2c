import { describe, expect, test } from 'vitest';
import { languages } from '@shared/core/i18n/languages';
import { partImport, parts } from '@shared/production/parts';
import { toolLines, toolListImport } from '@shared/tooling/tool-lists';
import { isLong } from '../../support/long-run';
import { bookOf, counted, importerOf, sheetOf } from '../../support/sheets';
import { startShop } from '../../support/shop';

async function startListShop() {
  const shop = await startShop();
  const { admin, given } = shop;
  const part = (drawingNumber: string, revision: string, names: string[]) =>
    admin.call(parts.add, {
      name: `零件 ${drawingNumber}`,
      drawingNumber,
      revision,
      operations: names.map((name) => ({ name })),
    });
  await part('Z-1', 'A', ['粗车', '精铣']);
  await part('F-2', '', []);
  const product = (materialCode: string, productName: string, specification: string, more = {}) =>
    given.product({ materialCode, productName, specification, ...more });
  await product('CN', '车刀片', 'CNMG120408');
  await product('EM', '立铣刀', 'Φ10×30×75');
  await product('DR', '钻头', 'Φ8.5');
  const listed = async () =>
    (await admin.call(toolLines.list)).rows.map((line) =>
      [
        line.drawingNumber,
        line.sequence,
        `T${line.tNumber}`,
        line.materialCode,
        line.mounted,
        line.edges,
        line.piecesPerEdge,
      ]
        .join(' ')
        .trim(),
    );
  return { ...shop, part, product, listed, sheet: importerOf(admin, toolListImport) };
}

describe.runIf(isLong)('an import of tool lists', { timeout: 120_000 }, () => {
  test("reads a shop's sheet with merged and empty cells, asks what its headers leave open, and reads its own export", async () => {
    const { admin, sheet, listed } = await startListShop();
    const rows = [
      ['刀具清单'],
      ['图号', '产品名称', '工序', '刀号', '刀具名称', '规格', '物料编码', '数量', '刃数', '寿命'],
      ['Z-1', '轴', '粗车', 'T0101', '车刀片', 'CNMG120408', '', 1, 4, 120],
      ['', '', '', 'T0111', '车刀片', 'CNMG120408', '', 1, 4, 120],
      ['', '', '', 'T0202', '', '', 'dr', '1支', '', '300件'],
      ['', '', 'OP20 精铣', 1, '立铣刀', 'D10*30*75', '', 1, 4, 80],
      ['F-2', '法兰', 'OP10', '', '', '', 'CN', 6, 3, 100],
      ['', '', '', '', '', '', 'CN', '', '', '-'],
    ];
    const file = bookOf({ 清单: sheetOf(rows, ['A3:A6', 'C3:C5']) });
    expect((await sheet.preview(file)).questions).toMatchObject([
      { id: 'life', lines: [3, 7] },
      { id: 'flutes', answer: 'flutes', lines: [6] },
    ]);
    expect((await sheet.errors(file)).join()).toContain('for one edge or for the whole tool');
    expect(await listed()).toEqual([]);

    const matching = { answers: { life: 'tool', flutes: 'flutes' } };
    expect(await sheet.run(file, { matching })).toMatchObject(counted(5, 0, 0));
    expect(await listed()).toEqual([
      'F-2 1 T1 CN 6 3 33.34',
      'F-2 1 T2 CN 1 4',
      'Z-1 1 T1 CN 1 4 30',
      'Z-1 1 T2 DR 1 1 300',
      'Z-1 2 T1 EM 1 1 80',
    ]);
    expect(await sheet.run(file, { matching, updateSupport: true })).toMatchObject(counted(0, 0, 5));
    for (const language of languages) {
      const exported = await admin.download(toolLines.export, {}, { 'accept-language': language });
      expect(await sheet.run(exported, { updateSupport: true })).toEqual({ ...counted(0, 0, 5), notes: [] });
    }
  });

  test('takes from the header whether a life is for an edge or a tool, and refuses one in minutes', async () => {
    const { sheet, listed } = await startListShop();
    const withHeader = (header: string) => [
      ['图号', '物料编码', header],
      ['F-2', 'CN', 120],
    ];
    const lives = {
      每刃寿命: 120,
      '寿命（件/片）': 30,
      '刀具壽命(件/刃)': 120,
      'Parts per tool': 30,
      'Life per edge': 120,
    };
    for (const [header, life] of Object.entries(lives)) {
      await sheet.run(withHeader(header), { updateSupport: true });
      expect(await listed(), header).toEqual([`F-2 1 T1 CN 1 4 ${life}`]);
    }
    for (const header of ['寿命(分钟)', 'Tool life (min)', '寿命(孔)'])
      expect(await sheet.errors(withHeader(header)), header).toEqual([
        expect.stringContaining('does not count pieces'),
      ]);
  });

  test('refuses each bad row with its cause, and stores nothing', async () => {
    const { sheet, listed, part, product } = await startListShop();
    await product('OLD', '丝锥', 'M6', { enabled: false });
    for (const revision of ['A', 'B']) await part('R-3', revision, []);
    expect(
      await sheet.errors([
        ['图号', '工序', '刀号', '物料编码', '每刃寿命'],
        ['Z-1', '粗车', 'T1', 'CN', 30],
        ['', '', 'T01', 'DR', 30],
        ['', '', 'T2', 'DR', 0],
        ['', '', 'T3', 'OLD'],
        ['', '', 'T4', 'NONE'],
        ['', '', '刀柄', 'DR'],
        ['', '磨', 'T1', 'DR'],
        ['R-3', '', 'T1', 'DR'],
        ['X-9', '', 'T1', 'DR'],
        ['Z-1', '', 'T9', 'DR'],
      ]),
    ).toEqual(
      [
        /^3 C .*“T1” is also in row 2/,
        /^4 E .*more than 0/,
        /^5 D .*is disabled/,
        /^6 D .*“NONE” does not exist/,
        /^7 C .*not a T number/,
        /^8 B .*which has: 1\. 粗车; 2\. 精铣/,
        /^9 A .*R-3 A; R-3 B/,
        /^10 A .*“X-9” does not exist/,
        /^11 B .*Name the operation/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(await listed()).toEqual([]);
  });

  test('asks about numbers in tens, similar products and lines that the file lacks, and changes a line only when told', async () => {
    const { admin, sheet, listed, product } = await startListShop();
    const other = await product('CN2', '车刀片', 'CNMG120408');
    const header = ['图号', '工序号', '刀号', '刀具名称', '规格', '每刃寿命'];
    const rows = [header, ['Z-1', 20, 'T1', '外圆刀', 'CNMG120408', 40], ['', '', 'T2', '钻头', 'D8.5', 200]];
    const { questions } = await sheet.preview(rows);
    expect(questions).toMatchObject([{ id: 'inTens', answer: 'yes' }, { choices: { length: 2 } }]);
    await sheet.run(rows, { matching: { answers: { inTens: 'yes', [questions[1].id]: String(other.id) } } });
    const before = ['Z-1 2 T1 CN2 1 4 40', 'Z-1 2 T2 DR 1 1 200'];
    expect(await listed()).toEqual(before);

    const changed = [header, ['Z-1', 2, 'T1', '车刀片', 'CNMG120408', 45]];
    expect(await sheet.run(changed)).toMatchObject(counted(0, 0, 1));
    expect(await listed()).toEqual(before);
    await sheet.run(changed, { updateSupport: true });
    expect(await listed()).toEqual(['Z-1 2 T1 CN2 1 4 45', before[1]]);
    await sheet.run(changed, { updateSupport: true, matching: { answers: { unnamed: 'remove' } } });
    expect(await listed()).toEqual(['Z-1 2 T1 CN2 1 4 45']);

    const rerouted = [
      ['零件名称', '图号', '版本', '工艺路线'],
      ['轴', 'Z-1', 'A', '粗车'],
    ];
    const { notes } = await importerOf(admin, partImport).preview(rerouted, { updateSupport: true });
    expect(notes).toContain('Operations that are removed along with their tool lists (1): Z-1 精铣');
  });
});
