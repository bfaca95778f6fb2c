import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { read, utils, write } from 'xlsx';
import { movements } from '@shared/crib/movements';
import { productImport, products } from '@shared/catalogue/products';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { counted, fileOf } from '../support/sheets';
import { startFactory } from './factory';
import { percentile, report, timed } from './figures';

const rounds = 3;

test('Excel', async () => {
  // Within the six months that one export of the ledger may span.
  const { admin, sizes } = await startFactory(0.1, 170);
  let taken = 0;
  const others = [
    () => admin.call(slots.list, { cabinetId: 1 }),
    () => admin.call(products.options, { keyword: 'D12' }),
    () => admin.call(tools.take, { slotId: 1 + ((taken += 1) % sizes.slots), quantity: 1 }),
  ];

  /** Times an action while a list, a picker and a take are asked for by turns, one every 50 ms, answered or not. */
  async function meanwhile<T>(action: () => Promise<T>, waits: number[]) {
    const state = { running: true };
    const measured = timed(action).finally(() => (state.running = false));
    const asked: Promise<unknown>[] = [];
    while (state.running) {
      asked.push(timed<unknown>(others[asked.length % others.length]).then(({ time }) => waits.push(time)));
      await setTimeout(50);
    }
    await Promise.all(asked);
    return measured;
  }
  const reportWaits = (name: string, waits: number[]) =>
    report(
      `${name}, 95th percentile`,
      percentile(waits, 0.95),
      100,
      'ms',
      `${waits.length} requests, slowest ${Math.round(Math.max(...waits))} ms`,
    );
  for (const other of others) await other();

  const [exports, alone, exportWaits]: number[][] = [[], [], []];
  const ledgerUntil = (await admin.call(movements.list, { pageNum: 2, pageSize: 1 })).rows[0].occurredAt;
  let sheet;
  for (let round = 0; round < rounds; round += 1) {
    const { result, time } = await meanwhile(
      () => admin.download(movements.export, { endTime: ledgerUntil }),
      exportWaits,
    );
    exports.push(time);
    sheet ??= Object.values(read(result, { dense: true, cellNF: true, cellText: false, cellHTML: false }).Sheets)[0];
    expect(sheet['!data']).toHaveLength(100_001);
    alone.push((await timed(() => write(utils.book_new(sheet), { type: 'buffer', compression: true }))).time);
    // Lets the client see that the server has closed its idle connections meanwhile.
    await setTimeout(200);
  }
  const [exported, library] = [percentile(exports, 0.5), percentile(alone, 0.5)];
  report(
    'Export of 100,000 ledger rows, against xlsx alone',
    exported / library,
    1.5,
    'times',
    `${Math.round(exported)} ms and ${Math.round(library)} ms, ${sheet['!data'][0].length} columns`,
  );
  reportWaits('Other requests during an export', exportWaits);

  const header = ['产品名称', '刀具规格', '分类', '品牌', '价格', '材质', '物料编码', '供应商名称', '供应商联系方式'];
  const [previews, previewWaits, imports, importWaits]: number[][] = [[], [], [], []];
  for (let round = 0; round < rounds; round += 1) {
    const rows = Array.from({ length: 10_000 }, (_, at) => [
      `硬质合金钻头 ${at % 300}`,
      `Φ${at}×${round}`,
      `类别 ${at % 40}`,
      `厂牌 ${at % 25}`,
      10 + at / 4,
      '硬质合金',
      at % 10 ? `N${round}-${at}` : null,
      '苏州五金',
      13_800_001_001,
    ]);
    const file = fileOf([header, ...rows]);
    const previewed = await meanwhile(() => admin.call(productImport.preview, { file }), previewWaits);
    expect(previewed.result).toMatchObject({ outcomes: [{ outcome: 'added', total: 10_000 }], errorTotal: 0 });
    previews.push(previewed.time);
    const { result, time } = await meanwhile(() => admin.call(productImport.upload, { file }), importWaits);
    expect(result).toMatchObject(counted(10_000, 0, 0));
    imports.push(time);
  }
  report(
    'Preview of 10,000 products',
    percentile(previews, 0.5),
    2000,
    'ms',
    `each run: ${previews.map(Math.round).join(', ')} ms`,
  );
  reportWaits('Other requests during a preview', previewWaits);
  report(
    'Import of 10,000 products',
    percentile(imports, 0.5),
    3000,
    'ms',
    `each run: ${imports.map(Math.round).join(', ')} ms`,
  );
  reportWaits('Other requests during an import', importWaits);
});
