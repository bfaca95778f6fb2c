import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import type { Layout } from '@server/core/excel/layout';
import { childProcessLauncher, usualLimits, workerQueue } from '@server/core/worker/queue';
import { onPostgres } from '../../support/databases';
import { withSheetXml, workbookOf } from '../../support/sheets';

const layout: Layout = [
  { key: 'name', kind: 'text', label: 'Name', names: ['Name'], aliases: [], required: true, labels: [], choices: '' },
];
const small = workbookOf([['Name'], ['Tap']]);

test.skipIf(onPostgres())(
  'a file that takes too much memory or time ends its own process, and the next file is read',
  async () => {
    const launch = childProcessLauncher(resolve('out/main/server-worker.js'));
    const within = (limits: object) => {
      const run = workerQueue({ kind: 'sqlite', file: '' }, launch, {
        ...usualLimits,
        sheet: { ...usualLimits.sheet, ...limits },
      });
      return (bytes: Buffer) => run({ bytes, layout }, new AbortController().signal);
    };
    const heavy = withSheetXml(small, (xml) => xml + ' '.repeat(120 * 2 ** 20));
    const tight = within({ memoryMegabytes: 250 });

    await expect(tight(heavy)).rejects.toMatchObject({ key: 'excel.error.tooMuchMemory' });
    expect(await tight(small)).toMatchObject({ rows: [{ values: { name: 'Tap' } }] });
    await expect(within({ seconds: 0.02 })(heavy)).rejects.toMatchObject({ key: 'excel.error.tooSlow' });
  },
);
