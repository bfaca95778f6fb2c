// From an uploaded file to rows whose cells are checked. All of it comes before the transaction.
import { checkInput } from '@shared/core/api/check-input';
import type { ImportErrors, ImportMatching, ImportRoutes } from '@shared/core/api/imports';
import type { Parsed, Route } from '@shared/core/api/route';
import { megabyte } from '@shared/core/files';
import { languages } from '@shared/core/i18n/languages';
import type { Translate } from '@shared/core/i18n/messages';
import type { Reading, RequestContext } from '../context';
import type { Preparation } from '../endpoint';
import type { Layout, LayoutColumn, SheetContents, Written } from '../excel/layout';
import { folded } from '../excel/tidy';
import { columnSettings } from '../lists/column-settings';
import { translators } from '../translate';
import { decimalsOf, type ImportColumn, type ImportColumns, type Values } from './columns';
import { labelOf, type Importer } from './importer';
import { recall } from './remembered';
import { Line, withPauses } from './sheet';

const everyTranslator = Object.values(translators);

const headersIn = (list = '') => list.split(/\s*,\s*/).filter(Boolean);

/** What the reader is to look for: each header and each choice in every language, and as this factory has renamed them. */
async function layoutOf(reading: Reading, importer: Importer): Promise<Layout> {
  const { list, columns } = importer;
  const settings = await Promise.all(
    languages.map((language) => columnSettings({ ...reading, language }, list.table.name)),
  );
  const definition = settings[0]?.choices.definition ?? [];

  return Object.entries(columns).map(([key, column]): LayoutColumn => {
    const { kind, choices, units, signs, namesUnit, words = {} } = column;
    const { labels: ownLabels = {}, dictType = '' } = definition.find((defined) => defined.key === key) ?? {};
    const values = choices?.values ?? [];
    const entries = settings.flatMap(({ dictionaries }) => dictionaries.get(dictType) ?? []);
    return {
      key,
      kind,
      units,
      signs,
      namesUnit,
      decimals: decimalsOf(column),
      required: column.required ?? column.present ?? false,
      // A form accepts a dash as a required code, so an export may hold one.
      literal: column.literal ?? (kind === 'code' && column.required === true ? true : undefined),
      label: labelOf(importer, key, column, reading.t),
      names: [
        ...everyTranslator.flatMap((t) => [labelOf(importer, key, column, t), t.field(list.area, key)]),
        ...Object.values(ownLabels),
        ...headersIn(column.rivals),
      ],
      aliases: [key, ...headersIn(column.aliases)],
      labels: [
        // A code such as 0 means nothing to whoever types it.
        ...values.filter((value) => !/^\d+$/.test(value)).map((value): [string, string] => [value, value]),
        ...Object.entries(words),
        ...values.flatMap((value) =>
          everyTranslator.map((t): [string, string] => [choices ? t(choices.label(value)) : '', value]),
        ),
        ...entries.map(({ label, value }): [string, string | number] => [
          label,
          kind === 'whole' ? Number(value) : value,
        ]),
      ],
      choices: values.map((value) => choices && reading.t(choices.label(value))).join(', '),
    };
  });
}

/** Puts each cell through its field's schema, as a form would. */
async function checkCells(
  { t, settings }: RequestContext,
  { list, columns }: Importer,
  layout: Layout,
  contents: SheetContents,
) {
  const problems = Map.groupBy(contents.problems, ({ line }) => line);
  function lineAt(number: number, unreadable: ReadonlySet<string>, written?: Written) {
    const line = new Line(number, columns, unreadable, written);
    for (const { column = '', ...message } of problems.get(number) ?? []) line.complain(column, message);
    return line;
  }
  // One value for all rows is wrong once, and not in each of them.
  const head = lineAt(contents.headerLine, new Set());
  for (const { key, label } of layout.filter((column) => column.key in contents.fixed)) {
    const input = { input: (columns[key] as ImportColumn).schema, area: list.area, label };
    const checked = checkInput(input, contents.fixed[key], settings, t);
    if (!checked.ok) head.complain(key, Object.values(checked.fields).join());
  }
  const unreadable = new Set(head.complaints.keys());
  const firstWith = new Map<string, number>();

  const lines: Line<ImportColumns>[] = [];
  for await (const { line: number, values: cells, ...written } of withPauses(contents.rows)) {
    const line = lineAt(number, unreadable, written);
    lines.push(line);
    for (const { key, label } of layout) {
      const [cell, column] = [cells[key], columns[key]];
      if (!column || !line.understood(key)) continue;
      const { required, unique, schema } = column;
      if (cell === undefined) {
        const hasStandIn = typeof required === 'string' && (required in cells || !line.understood(required));
        if (required && !hasStandIn) line.refuse(key, 'input.required');
        continue;
      }
      const checked = checkInput({ input: schema, area: list.area, label }, cell, settings, t);
      const claim = unique && `${key} ${folded(String(cell))}`;
      const other = claim && firstWith.get(claim);
      if (!checked.ok) line.complain(key, Object.values(checked.fields).join());
      else if (column.isAmount && cell && line.isMerged(key)) line.refuse(key, 'excel.error.mergedAmount');
      else if (other) line.refuse(key, 'excel.error.sameKey', { value: String(cell), other });
      else (line.values as Values<ImportColumns>)[key] = checked.value ?? undefined;
      if (claim && !other) firstWith.set(claim, number);
    }
  }
  // The header, and any other row that has a problem but is no record.
  const numbers = new Set([head, ...lines].map(({ number }) => number));
  const others = [...problems.keys()].filter((number) => !numbers.has(number));
  return { headers: [head, ...others.map((number) => lineAt(number, new Set()))], lines };
}

export async function readUpload(
  { reading, runInWorker }: Preparation,
  importer: Importer,
  sent: Parsed<Route>,
  isPreview: boolean,
) {
  const { file, updateSupport, matching } = sent as { file: File; updateSupport: boolean; matching?: ImportMatching };
  const layout = await layoutOf(reading, importer);
  const request = { matching, isPreview, remembered: await recall(reading.db, importer.name) };
  const job = { bytes: await file.bytes(), layout, request };
  const contents = (await runInWorker(job, { small: file.size < megabyte })) as SheetContents;
  const checked = await checkCells(reading, importer, layout, contents);
  const prepared = await importer.prepare?.(reading, sent as Parsed<ImportRoutes['upload']>, checked.lines, isPreview);
  return { ...checked, updateSupport, matching, isPreview, layout, contents, input: prepared ?? sent };
}

export type Upload = Awaited<ReturnType<typeof readUpload>>;

/** The first of the rows' errors: by row, and within a row from left to right. */
export async function errorsOf(
  t: Translate,
  lines: readonly Line<ImportColumns>[],
  { layout, contents: { letters } }: Upload,
  most: number,
) {
  const refused = lines.filter(({ complaints }) => complaints.size > 0).sort((a, b) => a.number - b.number);
  const labels = new Map(layout.map(({ key, label }) => [key, label]));
  const place = (key: string) => (letters[key] ?? '').padStart(3);
  const errors: ImportErrors = [];
  for await (const { number, complaints } of withPauses(refused)) {
    if (errors.length >= most) break;
    for (const [key, complaint] of [...complaints].sort(([a], [b]) => (place(a) < place(b) ? -1 : 1))) {
      const field = labels.get(key) ?? '';
      const errorMessage = typeof complaint === 'string' ? complaint : t(complaint.key, { field, ...complaint.params });
      // A sheet without a header has its columns' errors in row 0.
      errors.push({ characteristic: number || 1, column: `${letters[key] ?? ''} ${field}`.trim(), errorMessage });
    }
  }
  return { errors, total: refused.reduce((sum, { complaints }) => sum + complaints.size, 0) };
}
