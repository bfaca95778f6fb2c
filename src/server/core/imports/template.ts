import * as z from 'zod';
import type { ColumnKind } from '@shared/core/api/columns';
import { importLimits } from '@shared/core/api/imports';
import type { Translate } from '@shared/core/i18n/messages';
import { writeWorkbook, type SheetColumn } from '@shared/core/write-workbook';
import type { Reading } from '../context';
import type { CellKind } from '../excel/layout';
import { decimalsOf, type ImportColumn } from './columns';
import { labelOf, type Importer } from './importer';

const formRows = 1000;

const columnKinds: Record<CellKind, ColumnKind> = {
  text: 'text',
  code: 'text',
  phone: 'text',
  whole: 'number',
  money: 'money',
  decimal: 'number',
  date: 'date',
  flag: 'flag',
  choice: 'choice',
};

/** What a cell may hold, from the schema that checks it. */
function formOf(column: ImportColumn, t: Translate) {
  const { kind, schema, choices } = column;
  const described = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const { maxLength = 0, minimum = 0, maximum = 0 } = described.anyOf?.[0] ?? described;
  const values = choices?.values.map((value) => t(choices.label(value))).join(', ') ?? '';
  const form = kind === 'code' || kind === 'phone' ? 'text' : kind;
  return t(`excel.form.${form}`, { maxLength, minimum, maximum, values, decimals: decimalsOf(column) ?? 0 });
}

function rulesSheet(importer: Importer, t: Translate) {
  const { name, columns } = importer;
  const rows = Object.entries(columns).map(([key, column]) => {
    const { required, hint } = column;
    const other = typeof required === 'string' && labelOf(importer, required, columns[required] ?? {}, t);
    return {
      column: labelOf(importer, key, column, t),
      required: other ? t('excel.rules.either', { other }) : t(required ? 'common.yes' : 'common.no'),
      form: formOf(column, t),
      hint: hint && t(`excel.hint.${hint}`),
    };
  });
  const { rows: mostRows, megabytes } = importLimits;
  return {
    title: t('excel.rules.title'),
    columns: (['column', 'required', 'form', 'hint'] as const).map((key): SheetColumn => ({
      key,
      kind: 'text',
      width: 80,
      label: t(`excel.rules.${key}`),
    })),
    rows,
    notes: [t(`excel.rules.of.${name}`), t('excel.rules.general', { rows: mostRows, megabytes })].flatMap((text) =>
      text.split('\n'),
    ),
  };
}

/** A form to fill in, and its rules on a second sheet. */
export async function templateOf(reading: Reading, importer: Importer, input: Record<string, unknown>) {
  const { t, settings } = reading;
  const { name, list, templateOnly } = importer;
  const helpers = Object.entries(templateOnly?.columns ?? {}).map(([key, kind]) => ({
    key,
    kind,
    width: 80,
    label: t.field(list.area, key),
  }));
  const columns = Object.entries(importer.columns).flatMap(([key, column]): SheetColumn[] => {
    const label = labelOf(importer, key, column, t) + ((column.required ?? column.present) === true ? '*' : '');
    const own = {
      key,
      label,
      kind: columnKinds[column.kind],
      choices: column.choices,
      width: column.kind === 'text' ? 150 : 100,
    };
    return key === templateOnly?.before ? [...helpers, own] : [own];
  });
  const rows = (await importer.templateRows?.(reading, input)) ?? [];
  const title = t(`excel.kind.${name}`);
  const form = { title, columns, rows, formRows: rows.length || formRows };
  return {
    name: `${title}.xlsx`,
    bytes: await writeWorkbook([form, rulesSheet(importer, t)], { t, timeZone: settings.timeZone }),
  };
}
