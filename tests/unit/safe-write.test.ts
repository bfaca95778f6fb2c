import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { safeFileName, writeSafely } from '../../electron/main/safe-write';
import { scratchFolder } from '../support/databases';

test.each([
  ['出入库记录.xlsx', '出入库记录.xlsx'],
  ['../../a:b?.xlsx', '_.._a_b_.xlsx'],
  ['CON.xlsx', '_CON.xlsx'],
  ['contacts.xlsx', 'contacts.xlsx'],
])('the suggested name %s is saved as %s', (suggested, saved) => {
  expect(safeFileName(suggested)).toBe(saved);
});

test('a save replaces the file whole, or says why it cannot and leaves nothing behind', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'list.xlsx'), 'old');

  expect(await writeSafely(join(folder, 'list.xlsx'), Buffer.from('new'))).toBeUndefined();
  expect(await writeSafely(join(folder, 'gone', 'list.xlsx'), Buffer.from('new'))).toMatchObject({
    key: 'desktop.error.saveNotWritable',
  });

  expect(readFileSync(join(folder, 'list.xlsx'), 'utf8')).toBe('new');
  expect(readdirSync(folder)).toEqual(['list.xlsx']);
});
