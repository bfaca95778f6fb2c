import * as z from 'zod';
import { contractsOf, download } from '../api/contracts';
import { importFile } from '../api/imports';
import { rowId } from '../api/values';

const { route } = contractsOf('slot');

const shared = { method: 'POST', permission: 'cutter:tool:load', scope: 'organization' } as const;

/** Fills the take slots of the cabinet `id` from a workbook. The import dialog's default. */
export const slotImport = {
  upload: route({
    ...shared,
    path: '/cutter-tool/take-tool-grid/import/:id',
    body: 'multipart',
    log: 'import',
    input: z.object({ id: rowId, file: importFile }),
    output: z.void(),
  }),
  template: route({
    ...shared,
    path: '/cutter-tool/take-tool-grid/export-template',
    body: 'form',
    reply: 'file',
    log: 'none',
    input: z.object({ id: rowId.optional() }),
    output: download,
  }),
};
