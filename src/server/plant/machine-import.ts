import { machineImport, machines } from '@shared/plant/machines';
import { requireUnique } from '@server/core/db/rows';
import { column } from '@server/core/imports/columns';
import { lookupOf, named, existingRecord } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo } from '@server/core/imports/sheet';
import { orgColumn, orgLookup } from '@server/system/orgs/import-column';
import { addMachine, editMachine } from './machines';

const form = machines.add.input.shape;

export const machineImportEndpoints = serveImport(machineImport, {
  name: 'machine',
  list: machines.list,
  columns: {
    code: column.code(form.code, {
      required: true,
      aliases: ['编号', '設備編號', '设备编号', 'Number', 'Machine code'],
    }),
    name: column.text(form.name, {
      required: true,
      unique: true,
      aliases: ['名称', '设备名称', '設備名稱', 'Machine'],
    }),
    orgName: orgColumn({ required: true, field: 'orgId' }),
    model: column.text(form.model),
    note: column.text(form.note),
    enabled: column.flag(form.enabled),
  },
  async apply(work, sheet) {
    const orgs = await orgLookup(work.tx);
    const byCode = await lookupOf(await work.tx.selectFrom('machine').selectAll().execute(), ({ code }) => [code]);

    for await (const line of sheet.lines) {
      const stored = existingRecord(sheet, line, 'code', byCode);
      if (stored) await line.attempt(() => work.scope.require(stored), 'code');
      const org = named(line, 'orgName', orgs, stored?.orgId);
      if (org && !stored) await line.attempt(() => work.scope.require({ orgId: org.id }), 'orgName');
      const unique = { area: 'machine', table: 'machine', except: stored?.id } as const;
      if (line.understood('code')) await line.attempt(() => requireUnique(work, unique, { name: line.values.name }));
      if (!line.valid || !org) continue;

      const { orgName: _, ...fields } = line.valid;
      if (stored) {
        const changes = changesTo(stored, { ...fields, code: undefined, orgId: org.id });
        if (sheet.shouldUpdate(changes))
          await line.attempt(() => editMachine(work, { ...stored, ...changes, code: stored.code }), 'orgName');
      } else {
        sheet.added += 1;
        await line.attempt(() => addMachine(work, { model: '', note: '', enabled: 1, ...fields, orgId: org.id }));
      }
    }
  },
});
