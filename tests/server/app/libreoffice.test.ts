import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { utils } from 'xlsx';
import { movements } from '@shared/crib/movements';
import { productImport, products } from '@shared/catalogue/products';
import { onPostgres, scratchFolder } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { counted, importerOf, withSheetXml, readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

/** Opens a workbook in LibreOffice and saves it in another format. */
function saveAs(bytes: Buffer, extension: string, filter = '') {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'export.xlsx'), bytes);
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
  const args = [
    profile,
    '--headless',
    '--convert-to',
    extension + filter,
    '--outdir',
    join(folder, 'out'),
    join(folder, 'export.xlsx'),
  ];
  execFileSync('soffice', args, { stdio: 'ignore', timeout: 60_000 });
  return readFileSync(join(folder, 'out', `export.${extension}`));
}

test.skipIf(!isLong || onPostgres())(
  'LibreOffice sums an export, reads its dates and texts, and saves it so that it still imports',
  async () => {
    const { admin, given, clock } = await startShop({ at: '2026-03-09T16:30:05Z' });
    await given.stockedSlot({ onHand: 3, product: { productName: '=1+1', materialCode: '007', price: 1000.25 } });
    clock.advance(3_600_000);
    await given.stockedSlot({ onHand: 4, product: { productName: '鑽頭 _x0041_', price: 0.1 } });

    const ledger = await admin.download(movements.export);
    const { headers } = readSheet(ledger);
    const cells = (name: string) => [2, 3].map((row) => utils.encode_col(headers.indexOf(name)) + row);
    const formulas = [
      `SUM(${cells('Quantity').join(':')})`,
      `SUM(${cells('Value').join(':')})`,
      `TEXT(MIN(${cells('Time').join(':')})+1,"yyyy/mm/dd hh:mm:ss")`,
      cells('Product').join('&amp;"|"&amp;'),
    ];
    const row = `<row r="9">${formulas.map((f, at) => `<c r="${utils.encode_col(at)}9"><f>${f}</f></c>`).join('')}</row>`;
    const summed = withSheetXml(ledger, (xml) => xml.replace('</sheetData>', `${row}$&`));
    const text = saveAs(summed, 'csv', ':Text - txt - csv (StarCalc):59,34,76').toString().replaceAll('"', '');

    expect(text).toContain('2026-03-10 00:30:05');
    expect(text).toMatch(/^7;3,?001.15;2026\/03\/11 00:30:05;鑽頭 _x0041_\|=1\+1/m);
    const again = saveAs(await admin.download(products.export), 'xls');
    expect(await importerOf(admin, productImport).run(again, { updateSupport: true })).toEqual({
      ...counted(0, 0, 2),
      notes: [],
    });
  },
);
