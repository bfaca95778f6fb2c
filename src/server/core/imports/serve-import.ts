import { sql } from 'kysely';
import { checkInput } from '@shared/core/api/check-input';
import { importLimits, type ImportErrors, type ImportRoutes } from '@shared/core/api/imports';
import type { Parsed, Route } from '@shared/core/api/route';
import { megabyte } from '@shared/core/files';
import { languages } from '@shared/core/i18n/languages';
import type { Reading, RequestContext, Work } from '../context';
import { locksRows } from '../db/rows';
import { preparedWrite, read, type Endpoint } from '../endpoint';
import type { Layout, LayoutColumn, SheetContents } from '../excel/layout';
import { folded } from '../excel/tidy';
import { columnSettings } from '../lists/column-settings';
import { Refusal } from '../refusal';
import { translators } from '../translate';
import type { ImportColumns, Values } from './columns';
import { labelOf, type Importer } from './importer';
import { Line, Sheet, withPauses } from './sheet';
import { templateOf } from './template';

const everyTranslator = Object.values(translators);

/** What the reader is to look for: each header and each choice in every language, and as this factory has renamed them. */
async function layoutOf(reading: Reading, importer: Importer): Promise<Layout> {
  const { list, columns } = importer;
  const settings = await Promise.all(
    languages.map((language) => columnSettings({ ...reading, language }, list.table.name)),
  );
  const definition = settings[0]?.choices.definition ?? [];

  return Object.entries(columns).map(([key, column]): LayoutColumn => {
    const { kind, choices, words = {}, aliases = [] } = column;
    const { labels: ownLabels = {}, dictType = '' } = definition.find((defined) => defined.key === key) ?? {};
    const values = choices?.values ?? [];
    const entries = settings.flatMap(({ dictionaries }) => dictionaries.get(dictType) ?? []);
    return {
      key,
      kind,
      required: column.required ?? column.present ?? false,
      // A form accepts a dash as a required code, so an export may hold one.
      literal: column.literal ?? (kind === 'code' && column.required === true),
      label: labelOf(importer, key, column, reading.t),
      names: [
        ...everyTranslator.flatMap((t) => [labelOf(importer, key, column, t), t.field(list.area, key)]),
        ...Object.values(ownLabels),
      ],
      aliases: [key, ...aliases],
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

/** Puts each cell through its field's schema, as a form would. It needs no database, so it comes before the transaction. */
async function checkCells(
  { t, settings }: RequestContext,
  { list, columns }: Importer,
  layout: Layout,
  contents: SheetContents,
) {
  const problems = Map.groupBy(contents.problems, ({ line }) => line);
  function lineAt(number: number, unreadable: ReadonlySet<string>) {
    const line = new Line(number, columns, unreadable);
    for (const { column = '', ...message } of problems.get(number) ?? []) line.complain(column, message);
    return line;
  }
  const unreadable = new Set(lineAt(contents.headerLine, new Set()).complaints.keys());
  const firstWith = new Map<string, number>();

  const lines: Line<ImportColumns>[] = [];
  for await (const { line: number, values: cells } of withPauses(contents.rows)) {
    const line = lineAt(number, unreadable);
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
      else if (other) line.refuse(key, 'excel.error.sameKey', { value: String(cell), other });
      else (line.values as Values<ImportColumns>)[key] = checked.value ?? undefined;
      if (claim && !other) firstWith.set(claim, number);
    }
  }
  // The header, and any other row that has a problem but is no record.
  const numbers = new Set(lines.map(({ number }) => number));
  const headers = [...problems.keys()]
    .filter((number) => !numbers.has(number))
    .map((number) => lineAt(number, new Set()));
  return { headers, lines };
}

type Upload = Awaited<ReturnType<typeof checkCells>> & {
  updateSupport: boolean;
  layout: Layout;
  contents: Omit<SheetContents, 'rows' | 'problems'>;
  input: Parsed<Route>;
};

/** By row, and within a row from left to right. */
async function errorsOf({ t }: Work, lines: readonly Line<ImportColumns>[], { layout, contents: { letters } }: Upload) {
  const labels = new Map(layout.map(({ key, label }) => [key, label]));
  const place = (key: string) => (letters[key] ?? '').padStart(3);
  const errors: ImportErrors = [];
  for await (const { number, complaints } of withPauses(lines)) {
    if (errors.length >= importLimits.errors) break;
    for (const [key, complaint] of [...complaints].sort(([a], [b]) => (place(a) < place(b) ? -1 : 1))) {
      const field = labels.get(key) ?? '';
      const errorMessage = typeof complaint === 'string' ? complaint : t(complaint.key, { field, ...complaint.params });
      errors.push({ characteristic: number, column: `${letters[key] ?? ''} ${field}`.trim(), errorMessage });
    }
  }
  return errors;
}

/** A misspelt header must not lose its column unnoticed. The columns of the list's own export are not reported. */
function unknownHeaders({ list }: Importer, { otherHeaders }: Upload['contents']) {
  const exported = Object.values(translators).flatMap((t) =>
    list.table.columns.map(({ key }) => t.field(list.area, key)),
  );
  const known = new Set([...exported, '序号', '序號', 'No', 'No.', '#'].map(folded));
  return otherHeaders.filter((header) => !known.has(folded(header)));
}

async function importRows(work: Work, importer: Importer, upload: Upload) {
  // Two imports of one file would each find its rows missing. SQLite already lets one write at a time.
  if (locksRows(work.tx)) await sql`select pg_advisory_xact_lock(7246552)`.execute(work.tx);
  const { headers, lines, updateSupport, input, contents } = upload;
  // Copies, since a transaction that loses a race is run again.
  const sheet = new Sheet(
    lines.map((line) => line.copy()),
    updateSupport,
    work.t,
  );
  await importer.apply(work, sheet, input);
  sheet.noteNames('ignored', unknownHeaders(importer, contents));
  sheet.noteNames('skipped', contents.skipped);
  sheet.noteNames('otherSheets', contents.otherSheets);

  const refused = [...headers, ...sheet.all]
    .filter(({ complaints }) => complaints.size > 0)
    .sort((a, b) => a.number - b.number);
  if (refused.length === 0) return sheet.result;
  const data = await errorsOf(work, refused, upload);
  const total = refused.reduce((sum, { complaints }) => sum + complaints.size, 0);
  const params = { total, listed: data.length, line: refused[0]?.number ?? 0, first: data[0]?.errorMessage ?? '' };
  throw new Refusal(total > data.length ? 'excel.error.refusedMany' : 'excel.error.refused', params, { data });
}

/** Serves an import and its template. The file is read in the worker process, and its rows are saved in one transaction. */
export function serveImport<Routes extends ImportRoutes, C extends ImportColumns, Prepared = Parsed<Routes['upload']>>(
  routes: Routes,
  declared: Importer<Routes, C, Prepared>,
): Endpoint[] {
  const importer = declared as unknown as Importer;
  return [
    read<Route>(routes.template, (reading, input) => templateOf(reading, importer, input), {
      inWorker: { size: async () => 0 },
    }),
    preparedWrite<Route, Upload>(
      routes.upload,
      async ({ reading, runInWorker }, sent) => {
        const { file, updateSupport } = sent as { file: File; updateSupport: boolean };
        const layout = await layoutOf(reading, importer);
        const job = { bytes: await file.bytes(), layout };
        const contents = (await runInWorker(job, { small: file.size < megabyte })) as SheetContents;
        const checked = await checkCells(reading, importer, layout, contents);
        const input =
          (await importer.prepare?.(reading, sent as Parsed<ImportRoutes['upload']>, checked.lines)) ?? sent;
        return { ...checked, updateSupport, layout, contents, input };
      },
      (work, upload) => importRows(work, importer, upload),
    ),
  ];
}
