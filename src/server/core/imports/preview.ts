// What an import would do, told from a run of it that is rolled back.
import type { ImportPreview, RowOutcome } from '@shared/core/api/imports';
import type { Translate } from '@shared/core/i18n/messages';
import { digest } from '../auth/secrets';
import type { CellValue, FileColumn } from '../excel/layout';
import type { ImportColumn, ImportColumns } from './columns';
import type { Importer } from './importer';
import { errorsOf, type Upload } from './read-upload';
import type { Line, Sheet } from './sheet';

const mostNames = 10;
const mostErrors = 200;

/** Equal for two runs that read the file alike and do the same with each row. */
export function fingerprintOf({ contents, updateSupport }: Upload, sheet: Sheet<ImportColumns>) {
  const { sheet: name, headerLine, letters, fixed } = contents;
  const answers = [...sheet.questions.values()].map(({ id, answer }) => [id, answer]);
  const rows = sheet.all.map(({ outcome, changed }) => [outcome, ...changed].join());
  const counts = [sheet.added, sheet.updated];
  return digest(JSON.stringify([name, headerLine, letters, fixed, updateSupport, answers, counts, rows]));
}

const nameOf = ({ letter, header }: FileColumn) => `${letter} ${header}`.trim();

function doubtsOf({ layout, contents: { columns } }: Upload, t: Translate): ImportPreview['doubts'] {
  const ofHeaders = columns
    .filter(({ candidates }) => candidates.length > 1)
    .map((column) => {
      const { letter, candidates } = column;
      const fields = layout.filter(({ key }) => candidates.includes(key));
      const options = [...fields, { key: null, label: t('excel.ask.neither') }];
      const text = t('excel.ask.whichField', { column: nameOf(column) });
      return { text, options: options.map(({ key, label }) => ({ label, letter, key })) };
    });
  const ofFields = layout.flatMap(({ key, label }) => {
    const rivals = columns.filter(({ candidates }) => candidates.length === 1 && candidates[0] === key);
    const options = rivals.map((column) => ({ label: nameOf(column), letter: column.letter, key }));
    return options.length > 0 ? { text: t('excel.ask.whichColumn', { field: label }), options } : [];
  });
  return [...ofHeaders, ...ofFields];
}

function shownAs(value: CellValue, { choices }: ImportColumn, t: Translate) {
  if (typeof value === 'boolean') return t(value ? 'common.yes' : 'common.no');
  const choice = choices?.values.find((one) => one === value);
  return choices && choice !== undefined ? t(choices.label(choice)) : String(value);
}

function outcomeOf(line: Line<ImportColumns>, sheet: Sheet<ImportColumns>): RowOutcome {
  if (!line.valid) return 'refused';
  return line.outcome ?? (sheet.openQuestions.some(({ lines }) => lines.has(line.number)) ? 'asked' : 'unchanged');
}

/** A row goes by its first two texts, such as a name and a size. A changed one also says which of its fields differ. */
function outcomesOf({ columns }: Importer, { layout }: Upload, sheet: Sheet<ImportColumns>, t: Translate) {
  const naming = layout.filter(({ kind }) => kind === 'text' || kind === 'code');
  function describe({ values, changed, number }: Line<ImportColumns>) {
    const texts = naming.map(({ key }) => values[key]).filter((value) => typeof value === 'string');
    const name = texts.slice(0, 2).join(' ') || String(number);
    const fields = layout
      .filter(({ key }) =>
        [key, columns[key]?.field, key.replace(/Name$/, 'Id')].some((one) => changed.includes(one ?? '')),
      )
      .map(({ label }) => label);
    return fields.length > 0 ? t('excel.ask.changedIn', { name, fields: fields.join(t('user.nameSeparator')) }) : name;
  }
  return [...Map.groupBy(sheet.all, (line) => outcomeOf(line, sheet))].map(([outcome, lines]) => ({
    outcome,
    total: lines.length,
    names: lines.slice(0, mostNames).map(describe),
  }));
}

/** These the preview shows as something to choose, and not as errors. */
const toChoose = new Set(['excel.error.columnMissing', 'excel.error.columnTwice', 'excel.error.headerUndecided']);

export async function previewOf(
  importer: Importer,
  upload: Upload,
  sheet: Sheet<ImportColumns>,
  t: Translate,
): Promise<ImportPreview> {
  const { layout, contents } = upload;
  const isMissing = (key: string) =>
    contents.problems.some((problem) => problem.column === key && problem.key === 'excel.error.columnMissing');
  const fields = layout.map(({ key, label, kind }) => {
    const column = importer.columns[key] as ImportColumn;
    const choices = kind === 'flag' ? [true, false] : (column.choices?.values ?? []);
    const value = contents.choices.values[key];
    return { key, label, missing: isMissing(key), value, choices: choices.map((one) => shownAs(one, column, t)) };
  });

  const rows = contents.sample.map(({ line: number, typed }, index) => {
    const [line, cells = {}] = [sheet.all[index], contents.rows[index]?.values];
    const read = Object.entries(cells).map(([key, value]) => [
      key,
      shownAs(value, importer.columns[key] as ImportColumn, t),
    ]);
    return {
      line: number,
      outcome: line ? outcomeOf(line, sheet) : 'refused',
      typed,
      understood: { ...Object.fromEntries(read), ...line?.shown } as Record<string, string>,
      wrong: [...(line?.complaints.keys() ?? [])],
    };
  });

  const headers = upload.headers.map((header) => header.copy());
  for (const { complaints } of headers)
    for (const [key, complaint] of complaints)
      if (typeof complaint !== 'string' && toChoose.has(complaint.key)) complaints.delete(key);
  const { errors, total: errorTotal } = await errorsOf(t, [...headers, ...sheet.all], upload, mostErrors);

  return {
    sheet: contents.sheet,
    sheets: contents.sheets,
    headerLine: contents.headerLine,
    remembered: contents.isRemembered,
    columns: contents.columns,
    fields,
    doubts: doubtsOf(upload, t),
    questions: [...sheet.questions.values()].map(({ id, text, choices, answer, lines }) => ({
      id,
      text,
      choices: choices && [...choices],
      answer,
      lines: [...lines.keys()].slice(0, mostNames + 1),
    })),
    rows,
    outcomes: outcomesOf(importer, upload, sheet, t),
    notes: sheet.result.notes,
    errors,
    errorTotal,
    fingerprint: fingerprintOf(upload, sheet),
  };
}
