import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { partFileLimits, partFiles } from '@shared/production/part-files';
import { parts } from '@shared/production/parts';
import { lostBookings } from '@shared/system/backups';
import { roles } from '@shared/system/roles';
import { copyFactory } from '@server/app/copy/copy-factory';
import { restoreBackup } from '@server/app/restore/restore';
import { openDatabase } from '@server/core/db/database';
import { copyDatabase } from '@server/core/db/sqlite-files';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { fileOf, pdfBytes, pngBytes } from '../../support/documents';
import { productionOf } from '../../support/production';
import { startShop, type Shop } from '../../support/shop';

function filesOf({ admin }: Shop) {
  const form = (partId: number, name: string, bytes: Uint8Array | string, more = {}) =>
    ({ partId, kind: 'drawing', file: fileOf(name, bytes), ...more }) as const;
  return {
    form,
    add: (...given: Parameters<typeof form>) => admin.call(partFiles.add, form(...given)),
    listed: (id: number) => admin.call(partFiles.ofPart, { id }),
  };
}

/** Several chunks long. */
const largePdf = (bytes: number) =>
  pdfBytes('Scan', (pdf) => pdf.context.register(pdf.context.stream(randomBytes(bytes))));

/** A header with a thumbnail's end marker in it, a frame of 8 by 8 dots, and a scan. */
const jpeg = Buffer.from(
  'ffd8ffe000104a46494600010100000100010000ffe10006ffd8ffd9ffc0000b080008000801011100ffda0008010100003f001234ffd9',
  'hex',
);

test('a file is judged by its content, comes back byte for byte under its name, and a bad one is refused by its cause', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { add, form, listed } = filesOf(shop);
  const { id } = await productionOf(shop).part();
  const [pdf, png, large] = [await pdfBytes(), pngBytes(), await largePdf(11_000_000)];

  const drawing = await add(id, '液压阀块 (改)#2 100%.PDF', large);
  expect(drawing.name).toBe('液压阀块 (改)#2 100%.pdf');
  const response = await admin.request(partFiles.content, drawing);
  expect(Buffer.from(await response.arrayBuffer()).equals(large)).toBe(true);
  expect(decodeURIComponent(response.headers.get('content-disposition') ?? '')).toBe(
    "attachment; filename*=UTF-8''液压阀块 (改)#2 100%.pdf",
  );

  const picture = await add(id, 'photo.jpg', png);
  expect(picture.name).toBe('photo.png');
  expect(Object.fromEntries((await admin.request(partFiles.content, picture)).headers)).toMatchObject({
    'content-type': 'image/png',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'content-security-policy': "default-src 'none'; sandbox",
  });
  expect((await add(id, 'vice.JPEG', jpeg)).name).toBe('vice.jpg');
  expect((await add(id, 'run\u202Eme.exe', Buffer.concat([pdf, Buffer.alloc(3000)]))).name).toBe('runme.exe.pdf');
  await add(id, 'no changes.pdf', await pdfBytes('Locked', (one) => one.encrypt({ ownerPassword: 'owner' })));

  const huge = Buffer.from(png);
  for (const side of [16, 20]) huge.writeUInt32BE(20_000, side);
  const refused = {
    'is empty': '',
    'is not a PDF, PNG or JPEG': '<html><script>alert(1)</script></html>',
    'is not a PDF, PNG or JPEG file': '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>',
    'has DWG content': `AC1027${'\0'.repeat(200)}`,
    'is incomplete': pdf.subarray(0, -200),
    'is incomplete:': png.subarray(0, -20),
    'is incomplete: its end': jpeg.subarray(0, -2),
    'is damaged': '%PDF-1.7\nnothing of use\n%%EOF\n',
    'needs a password': await pdfBytes('Secret', (one) => one.encrypt({ userPassword: 'a', ownerPassword: 'b' })),
    'has more than 150 million pixels': huge,
  };
  for (const [cause, bytes] of Object.entries(refused))
    expect.soft((await admin.attempt(partFiles.add, form(id, '图.pdf', bytes))).msg).toContain(`“图.pdf” ${cause}`);
  expect((await admin.attempt(partFiles.add, form(id, 'again.png', png))).msg).toContain('as “photo.png”');
  expect(await admin.attempt(partFiles.add, form(id, 'big.pdf', Buffer.alloc(partFileLimits.bytes + 1)))).toMatchObject(
    {
      error: 'common.error.fileTooLarge',
      msg: expect.stringContaining('20'),
    },
  );
  expect((await listed(id)).files).toHaveLength(5);

  for (let width = 5; width < partFileLimits.files; width += 1) await add(id, 'more.png', pngBytes(width, 1));
  expect((await admin.attempt(partFiles.add, form(id, 'last.png', pngBytes(2, 2)))).error).toBe(
    'partFile.error.tooMany',
  );
  await admin.call(partFiles.replace, { id: picture.id, file: fileOf('new.png', pngBytes(2, 2)) });
  expect((await listed(id)).files).toHaveLength(partFileLimits.files);

  await admin.call(parts.remove, { ids: [id] });
  expect(await shop.db.selectFrom('partFileChunk').select('fileId').execute()).toEqual([]);
}, 60_000);

test('a drawing goes only to those who see its part, order or plan, and is kept once the part has been in production', async () => {
  const shop = await startShop();
  const { admin, anonymous, given } = shop;
  const { add, form, listed } = filesOf(shop);
  const production = productionOf(shop);
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const operator = await given.user({ role: 'operator', orgId: milling });
  await admin.call(roles.changeScope, { roleId: operator.roleId, dataScope: '3', deptIds: [] });
  const stranger = await given.user({ role: 'operator', orgId: turning });
  const part = await production.part(['Rough', 'Finish']);
  const other = await production.part();
  const [, finish] = (await listed(part.id)).operations;
  const pdf = await pdfBytes();
  const drawing = await add(part.id, 'A.pdf', pdf);
  const sheet = await add(part.id, 'vice.png', pngBytes(), { kind: 'setupSheet', operationId: finish.id });
  const secret = await add(other.id, 'other.pdf', pdf);
  const foreign = { kind: 'setupSheet', operationId: finish.id };
  expect((await admin.attempt(partFiles.add, form(other.id, 'x.pdf', pdf, foreign))).error).toBe(
    'common.error.choiceGone',
  );

  const machineId = (await given.machine({ orgId: milling })).id;
  const order = await production.planned({ partId: part.id, operatorId: operator.id, plan: { machineId } });
  const shown = async (client = operator) => (await client.call(partFiles.ofOrder, order)).files;
  expect(await shown()).toMatchObject([
    { name: 'A.pdf', stepIds: order.steps.map(({ id }) => id) },
    { name: 'vice.png', operationName: 'Finish', stepIds: [order.steps[1].id] },
  ]);
  expect(await operator.download(partFiles.content, drawing)).toEqual(pdf);
  const refusals = [
    await anonymous.attempt(partFiles.content, drawing),
    await stranger.attempt(partFiles.content, drawing),
    await stranger.attempt(partFiles.ofOrder, order),
    await operator.attempt(partFiles.content, secret),
    await operator.attempt(partFiles.remove, drawing),
  ];
  expect(refusals.map(({ code }) => code)).toEqual([401, 403, 403, 403, 403]);

  const replacement = { id: drawing.id, file: fileOf('A2.pdf', await pdfBytes('Second')) };
  expect((await admin.attempt(partFiles.replace, { ...drawing, file: fileOf('bad.pdf', 'text') })).code).toBe(400);
  expect((await shown()).map(({ name }) => name)).toEqual(['A.pdf', 'vice.png']);
  await admin.call(partFiles.replace, replacement);
  await admin.call(partFiles.remove, sheet);
  expect((await shown()).map(({ name }) => name)).toEqual(['A2.pdf']);
  expect((await operator.attempt(partFiles.content, drawing)).error).toBe('partFile.error.withdrawn');
  const withdrawn = { withdrawnAt: production.at(), withdrawnBy: (await listed(part.id)).files[0].addedBy };
  expect(await shown(admin)).toMatchObject([{ name: 'A.pdf', ...withdrawn }, { withdrawnAt: null }, withdrawn]);
  expect(await admin.download(partFiles.content, drawing)).toEqual(pdf);
  expect((await admin.attempt(partFiles.remove, drawing)).error).toBe('partFile.error.withdrawn');
  expect((await admin.attempt(partFiles.replace, replacement)).error).toBe('partFile.error.withdrawn');

  await admin.call(partFiles.remove, secret);
  expect((await listed(other.id)).files).toEqual([]);
});

test('a new revision is offered the set-up sheets of the last, by operation, and never its drawing', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { add, listed } = filesOf(shop);
  const { part } = productionOf(shop);
  const old = await part(['Rough', 'Deburr', 'Finish'], { drawingNumber: 'V-1', revision: 'A' });
  const [, deburr, finish] = (await listed(old.id)).operations;
  const drawing = await add(old.id, 'A.pdf', await pdfBytes());
  const vice = await add(old.id, 'vice.png', pngBytes());
  await admin.call(partFiles.edit, { id: vice.id, kind: 'setupSheet', operationId: finish.id });
  const bench = await add(old.id, 'bench.png', pngBytes(9), { kind: 'setupSheet', operationId: deburr.id });

  const next = await part(['Rough', 'Finish'], { drawingNumber: 'V-1', revision: 'B' });
  expect(await listed(next.id)).toMatchObject({
    files: [],
    toCarryOver: { part: { revision: 'A' }, files: [{ name: 'bench.png' }, { name: 'vice.png' }] },
  });
  expect((await admin.attempt(partFiles.carryOver, { partId: next.id, ids: [vice.id, drawing.id] })).error).toBe(
    'partFile.error.drawingNotCarried',
  );
  await admin.call(partFiles.carryOver, { partId: next.id, ids: [vice.id, bench.id] });
  await admin.call(parts.remove, { ids: [old.id] });

  const { files, operations, toCarryOver } = await listed(next.id);
  expect(toCarryOver).toBeNull();
  expect(files).toMatchObject([
    { name: 'bench.png', operationId: null, operationName: 'Deburr' },
    { name: 'vice.png', operationId: operations[1].id },
  ]);
  expect(await admin.download(partFiles.content, files[1])).toEqual(pngBytes());

  const [rough, last] = next.operations;
  await admin.call(parts.edit, { ...next, operations: [{ name: 'Saw' }, rough, { ...last, name: 'Grind' }] });
  const order = await productionOf(shop).order({ partId: next.id });
  expect((await admin.call(partFiles.ofOrder, order)).files).toMatchObject([
    { name: 'bench.png', stepIds: [] },
    { name: 'vice.png', operationName: 'Grind', stepIds: [order.steps[2].id] },
  ]);
});

describe('files are part of the database', () => {
  async function factoryWithDrawing() {
    const file = join(scratchFolder(), 'factory.sqlite');
    const shop = await startShop({ location: { kind: 'sqlite', file } });
    const { partId } = await productionOf(shop).order();
    const pdf = await largePdf(3_000_000);
    return { file, shop, partId, pdf, drawing: await filesOf(shop).add(partId, '图纸 A.pdf', pdf) };
  }

  test.skipIf(onPostgres())('a restore brings them back, and lists what was added or withdrawn since', async () => {
    const { file, shop, pdf, drawing } = await factoryWithDrawing();
    const backup = join(dirname(file), 'backup.sqlite');
    copyDatabase(file, backup);
    await shop.admin.call(partFiles.replace, { id: drawing.id, file: fileOf('图纸 B.pdf', await pdfBytes()) });
    await shop.database.close();

    await restoreBackup(file, backup, { now: shop.clock.now });

    const { admin } = await startShop({ location: { kind: 'sqlite', file } });
    expect((await admin.download(partFiles.content, drawing)).equals(pdf)).toBe(true);
    const { rows } = await admin.call(lostBookings.list, {});
    expect(rows.map(({ what, details }) => `${what}: ${details}`).toSorted()).toEqual([
      'Drawing or set-up sheet withdrawn: 图纸 A.pdf',
      'Drawing: 图纸 B.pdf',
    ]);
  });

  test.skipIf(!onPostgres())('a copy to PostgreSQL takes them along', { timeout: 120_000 }, async () => {
    const { file, shop, pdf, drawing } = await factoryWithDrawing();
    await shop.database.close();
    const location = await emptyDatabase();
    const target = openDatabase(location, () => undefined);
    await copyFactory(file, target).finally(() => target.close());

    const { admin } = await startShop({ location });
    expect((await admin.download(partFiles.content, drawing)).equals(pdf)).toBe(true);
  });
});
