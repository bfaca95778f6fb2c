import { price } from '@shared/core/api/values';
import { machineImport, machines } from '@shared/plant/machines';
import { requireUnique } from '@server/core/db/rows';
import { folded } from '@server/core/excel/tidy';
import { column, noteColumn } from '@server/core/imports/columns';
import { lookupOf, existingRecord } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, type Line } from '@server/core/imports/sheet';
import { orgColumn, orgReader } from '@server/system/orgs/import-column';
import { addMachine, editMachine } from './machines';

const form = machines.add.input.shape;

const columns = {
  code: column.code(form.code, {
    required: true,
    aliases: `设备编号, 设备编码, 设备代码, 设备代号, 设备号, 机床编码, 机床号, 机台号, 机台代号, 机器编号, 机器代号,
      机号, Machine code, Machine No, Machine ID, Machine #, Equipment No, Equipment number, Equipment ID,
      Equipment code, 资产编号, 资产编码, 固定资产编号, 资源编码, Asset No, Asset number, Asset ID, Asset tag, 编号,
      编码, Number, ID`,
  }),
  name: column.text(form.name, {
    required: true,
    aliases: `设备名称, 机器名称, 资产名称, 固定资产名称, 资源名称, 名称, Equipment name, Asset name, Machine,
      Equipment, Description`,
  }),
  orgName: orgColumn({
    field: 'orgId',
    aliases: '车间, 车间名称, 所属车间, 所在车间, 使用车间, 使用部门, 使用单位, 保管部门, Workshop',
  }),
  model: column.text(form.model, {
    aliases: '设备型号, 机床型号, 机台型号, 规格型号, 型号规格, 机型, Model No, Model number, 规格',
  }),
  groupName: column.text(form.groupName, {
    literal: false,
    aliases: `设备组, 设备组别, 设备分组, 设备群组, 机台组, 机台群组, 机床组, 机群, 资源组, 工作中心, Machine group,
      Equipment group, Resource group, Work centre, Work center, Group`,
  }),
  hourlyRate: column.money(price, {
    units: /小?[时時]|hours?|\/hr?\b/,
    aliases: `小时费率, 机时费率, 设备费率, 机台费率, 机床费率, 机床工时费率, 机台工时费率, 工时单价, 台时费, 机时费,
      Machine rate, Machine hour rate, Hourly cost, Cost per hour, Rate per hour`,
  }),
  note: noteColumn(form.note),
  enabled: column.flag(form.enabled, { aliases: '是否启用, Active' }),
};

/** An asset list calls twenty machines "Machining centre". In a picker each needs a name of its own. */
function sharedNames(lines: readonly Line<typeof columns>[]) {
  const alike = Map.groupBy(lines, ({ values: { name = '' } }) => folded(name));
  const numbersOf = (group: typeof lines) => new Set(group.map(({ values: { code = '' } }) => folded(code)));
  return new Set([...alike].flatMap(([name, group]) => (numbersOf(group).size > 1 ? name : [])));
}

export const machineImportEndpoints = serveImport(machineImport, {
  name: 'machine',
  list: machines.list,
  columns,
  async apply(caller, sheet) {
    const { work, home, orgOf, noteCreated } = await orgReader(caller, sheet, 'orgName', machineImport.upload);
    const byCode = await lookupOf(await work.tx.selectFrom('machine').selectAll().execute(), ({ code }) => [code]);
    const allGroups = () => work.tx.selectFrom('machineGroup').select(['id', 'name']).orderBy('id').execute();
    const groups = await allGroups();
    const [shared, numbered] = [sharedNames(sheet.all), new Set<string>()];

    function nameOf(line: Line<typeof columns>, stored?: { name: string }) {
      const { name, code } = line.values;
      if (!name || !code) return name;
      const withNumber = `${name} ${code}`;
      if (stored && [name, withNumber].map(folded).includes(folded(stored.name)))
        return folded(name) === folded(stored.name) ? name : stored.name;
      if (!shared.has(folded(name)) || !form.name.safeParse(withNumber).success) return name;
      numbered.add(name);
      return (line.shown.name = withNumber);
    }

    for await (const line of sheet.lines) {
      const stored = existingRecord(sheet, line, 'code', byCode);
      if (stored) await line.attempt(() => work.scope.require(stored), 'code');
      const orgId = (await orgOf(line, stored)) ?? stored?.orgId ?? home;
      if (!stored) await line.attempt(() => work.scope.require({ orgId }), 'orgName');
      const name = nameOf(line, stored);
      if (name) sheet.claim(line, 'name', [name], name);
      const unique = { area: 'machine', table: 'machine', except: stored?.id } as const;
      if (line.understood('code')) await line.attempt(() => requireUnique(work, unique, { name }));
      if (!line.valid || !name) continue;

      const { orgName: _, ...fields } = { ...line.valid, name, orgId };
      if (stored) {
        const group = groups.find(({ id }) => id === stored.groupId)?.name ?? '';
        const groupName = folded(fields.groupName ?? group) === folded(group) ? undefined : fields.groupName;
        const changes = changesTo({ ...stored, groupName: group }, { ...fields, groupName, code: undefined });
        if (sheet.shouldUpdate(changes, line))
          await line.attempt(() => editMachine(work, { ...stored, ...changes, code: stored.code }), 'orgName');
      } else {
        sheet.add(line);
        await line.attempt(() => addMachine(work, { model: '', note: '', enabled: 1, ...fields }));
      }
    }
    noteCreated();
    const added = (await allGroups()).slice(groups.length).map(({ name }) => name);
    sheet.noteNames('machineGroups', added);
    sheet.noteNames('namesNumbered', [...numbered]);
  },
});
