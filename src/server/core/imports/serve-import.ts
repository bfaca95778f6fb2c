import { sql } from 'kysely';
import { importLimits, type ImportRoutes } from '@shared/core/api/imports';
import type { Parsed, Route } from '@shared/core/api/route';
import type { Work } from '../context';
import { locksRows } from '../db/rows';
import { preparedWrite, read, type Endpoint } from '../endpoint';
import { folded } from '../excel/tidy';
import { Refusal } from '../refusal';
import { translators } from '../translate';
import type { ImportColumns } from './columns';
import type { Importer } from './importer';
import { fingerprintOf, previewOf } from './preview';
import { errorsOf, readUpload, type Upload } from './read-upload';
import { remember } from './remembered';
import { Sheet } from './sheet';
import { templateOf } from './template';

/** Says what of the file is not imported, and what is although nobody may expect it. */
function noteReading(sheet: Sheet<ImportColumns>, { list }: Importer, { contents }: Upload) {
  // A misspelt header must not lose its column unnoticed. The columns of the list's own export are not reported.
  const exported = Object.values(translators).flatMap((t) =>
    list.table.columns.map(({ key }) => t.field(list.area, key)),
  );
  const known = new Set([...exported, '序号', '序號', 'No', 'No.', '#'].map(folded));
  const unread = contents.columns.filter(({ key, candidates }) => !key && candidates.length === 0);
  const namesOf = (columns: typeof unread) => columns.map(({ letter, header }) => header.slice(0, 30) || letter);

  sheet.noteNames('ignored', namesOf(unread.filter((one) => !one.isPassedOver && !known.has(folded(one.header)))));
  sheet.noteNames('notTaken', namesOf(unread.filter(({ isPassedOver }) => isPassedOver)));
  sheet.noteNames('skipped', contents.skipped);
  sheet.noteNames('hidden', contents.hidden);
  sheet.noteNames('otherSheets', contents.otherSheets);
  sheet.noteNames('notChosen', contents.notChosen);
}

/** Copies the rows, since a transaction that loses a race is run again. */
function sheetOf({ t }: Work, { lines, updateSupport, isPreview, matching, contents }: Upload) {
  const fixed = Object.keys(contents.fixed).map((key) => [key, '']);
  const found = contents.columns.flatMap(({ key, header }) => (key ? [[key, header]] : []));
  const headers = Object.fromEntries([...fixed, ...found]) as Record<string, string>;
  const copies = lines.map((line) => line.copy());
  return new Sheet(copies, { updates: updateSupport, isPreview, answers: matching?.answers ?? {}, headers }, t);
}

async function applyRows(work: Work, importer: Importer, upload: Upload, sheet: Sheet<ImportColumns>) {
  // Two imports of one file would each find its rows missing. SQLite already lets one write at a time.
  if (locksRows(work.tx)) await sql`select pg_advisory_xact_lock(7246552)`.execute(work.tx);
  await importer.apply(work, sheet, upload.input);
  noteReading(sheet, importer, upload);
}

async function importRows(work: Work, importer: Importer, upload: Upload) {
  const { contents, matching } = upload;
  const [sheet, headers] = [sheetOf(work, upload), upload.headers.map((header) => header.copy())];
  await applyRows(work, importer, upload, sheet);

  for (const { text, lines, column = '' } of sheet.openQuestions) {
    const asked = sheet.all.filter(({ number }) => lines.has(number));
    for (const line of asked.length > 0 ? asked : headers.slice(0, 1))
      line.complain(lines.get(line.number) ?? column, { key: 'excel.error.unanswered', params: { question: text } });
  }
  const { errors: data, total } = await errorsOf(work.t, [...headers, ...sheet.all], upload, importLimits.errors);
  if (total > 0) {
    const params = {
      total,
      listed: data.length,
      line: data[0]?.characteristic ?? 0,
      first: data[0]?.errorMessage ?? '',
    };
    throw new Refusal(total > data.length ? 'excel.error.refusedMany' : 'excel.error.refused', params, { data });
  }
  if (matching?.previewed && matching.previewed !== fingerprintOf(upload, sheet))
    throw new Refusal('excel.error.outdated');

  if (matching) await remember(work.tx, importer.name, contents.choices);
  // Whoever sends a file without a preview has not seen what is remembered for it.
  if (contents.isRemembered && !matching?.previewed) sheet.note('remembered', {});
  return sheet.result;
}

/**
 * Runs the import and takes it back, so that every rule has its say. A savepoint does that: to throw would make SQLite
 * run the writes that share this commit, and the preview, a second time.
 */
async function previewRows(work: Work, importer: Importer, upload: Upload) {
  const sheet = sheetOf(work, upload);
  await sql`savepoint preview`.execute(work.tx);
  await applyRows({ ...work, changed() {}, state: {} }, importer, upload, sheet).catch((error: unknown) => {
    // A refusal of the file as a whole may be mended by another matching, so the preview is still shown.
    if (!(error instanceof Refusal && error.key.startsWith('excel.'))) throw error;
    sheet.all[0]?.complain('', error);
  });
  await sql`rollback to savepoint preview`.execute(work.tx);
  return previewOf(importer, upload, sheet, work.t);
}

/** Serves an import, its preview and its template. The file is read in the worker process, and saved in one transaction. */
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
      (preparation, sent) => readUpload(preparation, importer, sent, false),
      (work, upload) => importRows(work, importer, upload),
    ),
    preparedWrite<Route, Upload>(
      routes.preview,
      (preparation, sent) => readUpload(preparation, importer, sent, true),
      (work, upload) => previewRows(work, importer, upload),
    ),
  ];
}
