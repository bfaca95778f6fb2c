import { sql } from 'kysely';
import * as z from 'zod';
import type { Parsed } from '@shared/core/api/route';
import { configuration } from '@shared/system/configuration';
import { builtInParameters, valueSchemas, type ParameterName } from '@shared/system/parameters';
import type { Work } from '@server/core/context';
import { insertRow, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { parseInput } from '@server/core/http/parse';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { topicsOf, hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { byKey } from '../declarations';

declare module '@server/core/module' {
  interface Hooks {
    /** Lets a module keep the past in the zone that it had. The two zones may be the same. */
    beforeTimeZoneSaved: (work: Work, from: string, to: string) => Promise<void>;
  }
}

type ParameterForm = Parsed<typeof configuration.add>;

const builtIns = (Object.keys(builtInParameters) as ParameterName[]).map((name) => ({
  name,
  ...builtInParameters[name],
}));
type BuiltIn = (typeof builtIns)[number];

const builtInAt = (key: string) => builtIns.find((parameter) => parameter.key === key);

const ifBuiltIn = <Value extends string | null>(textOf: (parameter: BuiltIn) => Value, otherwise: unknown) =>
  byKey(
    builtIns.map((parameter) => [parameter.key, textOf(parameter)]),
    otherwise,
  );

const rows = listing(configuration.list, {
  query: ({ db, t }) =>
    db
      .selectFrom('parameter')
      .select(['id as configId', 'key as configKey', 'value as configValue', 'createdAt as createTime', 'version'])
      .select([
        ifBuiltIn(({ name }) => t(`parameter.builtIn.${name}`), sql.ref('name')).as('configName'),
        ifBuiltIn(({ name }) => t(`parameter.about.${name}`), sql.ref('remark')).as('remark'),
        ifBuiltIn(({ type }) => type, sql.ref('valueType')).as('valueType'),
        ifBuiltIn<string | null>(({ initial }) => initial, null).as('defaultValue'),
        ifBuiltIn<'Y' | 'N'>(() => 'Y', 'N').as('configType'),
      ]),
  order: ['configType desc', 'configId'],
});

function requireValue(work: Work, schema: z.ZodType, configValue: string) {
  parseInput({ area: 'parameter', input: z.object({ configValue: schema }) }, { configValue }, work);
}

async function checkedCustom(work: Work, form: ParameterForm, stored?: Row<'parameter'>) {
  const { configKey: key, configName: name, configValue: value, remark } = form;
  const valueType = form.valueType ?? stored?.valueType ?? 'text';
  await requireUnique(
    work,
    { area: 'parameter', table: 'parameter', except: stored?.id, fields: { key: 'configKey' } },
    { key },
  );
  requireValue(work, valueSchemas[valueType], value);
  return { key, name, value, valueType, remark };
}

function checkedBuiltIn(work: Work, form: ParameterForm, { key, schema }: BuiltIn) {
  if (form.configKey !== key) throw new Refusal('parameter.error.keyFixed', {}, { field: 'configKey' });
  requireValue(work, schema, form.configValue);
  return { value: form.configValue };
}

export const parameterEndpoints = [
  ...serveResource(configuration, rows, {
    async add(work, form) {
      const values = { ...(await checkedCustom(work, form)), createdAt: work.now };
      work.changed('parameter');
      return insertRow(work.tx, 'parameter', values);
    },
    async edit(work, { configId: id, version, ...form }) {
      const stored = await lockRow(work.tx, 'parameter', id);
      const builtIn = builtInAt(stored.key);
      const values = builtIn ? checkedBuiltIn(work, form, builtIn) : await checkedCustom(work, form, stored);
      if (builtIn?.name === 'timeZone')
        for (const hook of hooksOf(work, 'beforeTimeZoneSaved')) await hook(work, stored.value, values.value);
      await saveEdit(work.tx, 'parameter', { id, version }, values);
      work.changed('parameter');
      // Every time that a console shows was written out in the old zone.
      if (builtIn?.name === 'timeZone') for (const topic of topicsOf(work)) work.changed(topic);
    },
    async remove({ tx, t, changed }, id) {
      const builtIn = builtInAt((await lockRow(tx, 'parameter', id)).key);
      if (builtIn) throw new Refusal('parameter.error.builtIn', { name: t(`parameter.builtIn.${builtIn.name}`) });
      await tx.deleteFrom('parameter').where('id', '=', id).execute();
      changed('parameter');
    },
  }),
  read(configuration.byKey, async ({ db }, { configKey }) => {
    const row = await db.selectFrom('parameter').select('value').where('key', '=', configKey).executeTakeFirst();
    return row?.value ?? '';
  }),
  // The settings cache empties itself on this topic.
  ...[configuration.clearCache, configuration.refreshCache].map((route) =>
    write(route, async ({ changed }) => changed('parameter')),
  ),
];
