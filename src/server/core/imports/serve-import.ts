import { sql } from 'kysely';
import { importLimits, type ImportErrors, type ImportRoutes } from '@shared/core/api/imports';
import type { Parsed, Route } from '@shared/core/api/route';
import { megabyte } from '@shared/core/files';
import type { Work } from '../context';
import { locksRows } from '../db/rows';
import type { Layout, SheetContents } from '../excel/layout';
import { folded } from '../excel/tidy';
import { preparedWrite, read, type Endpoint } from '../endpoint';
import { Refusal } from '../refusal';
import { translators } from '../translate';
import { checkCells } from './check-cells';
import type { ImportColumns } from './columns';
import type { Importer } from './importer';
import { layoutOf } from './layout-of';
import type { Line } from './line';
import { Sheet, inTurns } from './sheet';
import { templateOf } from './template';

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
  for await (const { number, complaints } of inTurns(lines)) {
    if (errors.length >= importLimits.errors) break;
    for (const [key, complaint] of [...complaints].sort(([a], [b]) => (place(a) < place(b) ? -1 : 1))) {
      const field = labels.get(key) ?? '';
      const errorMessage = typeof complaint === 'string' ? complaint : t(complaint.key, { field, ...complaint.params });
      errors.push({ characteristic: number, column: `${letters[key] ?? ''} ${field}`.trim(), errorMessage });
    }
  }
  return errors;
}

/** A misspelt header must not lose its column unnoticed. Those that an export of the list has are no surprise. */
function strangeHeaders({ list }: Importer, { otherHeaders }: Upload['contents']) {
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
  sheet.noteNames('ignored', strangeHeaders(importer, contents));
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
