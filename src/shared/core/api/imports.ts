import * as z from 'zod';
import { maxImportBytes, megabyte, upload } from '../files';
import type { Area } from '../i18n/messages';
import type { Permission } from '../permissions';
import { contractsOf, download, type ExportRoute } from './contracts';
import type { Route, ScopeKind } from './route';
import { exactText, rule } from './values';

export const importExtensions = ['.xls', '.xlsx', '.xlsm', '.et', '.csv', '.tsv', '.txt'];
export const importLimits = {
  megabytes: maxImportBytes / megabyte,
  unpackedMegabytes: 128,
  rows: 50_000,
  /** Of the process that reads the file. */
  memoryMegabytes: 1536,
  seconds: 60,
  errors: 50_000,
};

/** The `file` of an import. */
export const importFile = upload
  .refine(({ name }) => importExtensions.some((end) => name.toLowerCase().endsWith(end)), rule('input.importFile'))
  .refine(
    ({ size }) => size <= maxImportBytes,
    rule('common.error.fileTooLarge', { params: { limit: importLimits.megabytes } }),
  );

const columnKey = exactText(100);

/** What the user has chosen in the preview. It goes before what the headers say, and before what is remembered. */
const importMatching = z.object({
  sheet: exactText(200).optional(),
  /** Excel's row number. 0 is a sheet without a header. */
  headerLine: z.int().min(0).max(1_048_576).optional(),
  /** The column's key for a letter of the sheet, or null to leave it out. */
  columns: z.record(z.string().regex(/^[A-Z]{1,3}$/), columnKey.nullable()).optional(),
  /** By column key: the text that every row has in a column that the sheet lacks. */
  values: z.record(columnKey, exactText(500)).optional(),
  /** By question. Null takes a proposal back. */
  answers: z.record(exactText(1000), z.union([exactText(100), z.number().min(-1e9).max(1e9)]).nullable()).optional(),
  /** Sets aside what is remembered for these headers. */
  forget: z.boolean().optional(),
  /** The `fingerprint` of a preview. The upload is refused if it would do anything else. */
  previewed: exactText(100).optional(),
});
export type ImportMatching = z.output<typeof importMatching>;
export type ImportAnswers = NonNullable<ImportMatching['answers']>;

/** The most that a question which asks for a number accepts. */
export const largestAnswer = 1_000_000;

/** A multipart field is text, so this one is JSON. */
const matchingField = z.codec(z.string(), importMatching, {
  decode(text, { issues }) {
    try {
      return JSON.parse(text) as ImportMatching;
    } catch {
      issues.push({ code: 'invalid_format', format: 'json', input: text });
      return z.NEVER;
    }
  },
  encode: (matching) => JSON.stringify(matching),
});

/** The `data` of a refused import. `characteristic` is Excel's row number, and `column` its letter and name. */
export const importErrors = z.array(
  z.object({
    characteristic: z.union([z.number(), z.string()]).nullish(),
    column: z.string().nullish(),
    errorMessage: z.string(),
  }),
);
export type ImportErrors = z.output<typeof importErrors>;

/** `notes` tell what else was done, or left undone. */
export const importResult = z.object({
  added: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  notes: z.array(z.string()),
});
export type ImportResult = z.output<typeof importResult>;

/**
 * `left` differs from what is stored, while updating is off. `joined` goes on with the record of an earlier row, and
 * `asked` waits for an answer.
 */
const rowOutcome = z.enum(['added', 'updated', 'left', 'unchanged', 'joined', 'asked', 'refused']);
export type RowOutcome = z.output<typeof rowOutcome>;

const importPreview = z.object({
  sheet: z.string(),
  sheets: z.array(z.string()),
  headerLine: z.int(),
  /** Whether choices that were made for these headers before are in use. */
  remembered: z.boolean(),
  /** The file's columns, each with the key of the field that it is read as. */
  columns: z.array(z.object({ letter: z.string(), header: z.string(), key: z.string().nullable() })),
  /** All that the import can read. `value` is the one for every row, and a `missing` field needs that or a column. */
  fields: z.array(
    z.object({
      key: z.string(),
      label: z.string(),
      missing: z.boolean(),
      value: z.string().optional(),
      choices: z.array(z.string()),
    }),
  ),
  /** Headers that fit in more than one way. Each option is an entry for the matching's `columns`. */
  doubts: z.array(
    z.object({
      text: z.string(),
      options: z.array(z.object({ label: z.string(), letter: z.string(), key: z.string().nullable() })),
    }),
  ),
  /** `answer` is the user's, or else the proposed one. */
  questions: z.array(
    z.object({
      id: z.string(),
      text: z.string(),
      choices: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
      answer: z.union([z.string(), z.number()]).optional(),
      lines: z.array(z.int()),
    }),
  ),
  /** The first rows: `typed` by letter, and `understood` and `wrong` by key. */
  rows: z.array(
    z.object({
      line: z.int(),
      outcome: rowOutcome,
      typed: z.record(z.string(), z.string()),
      understood: z.record(z.string(), z.string()),
      wrong: z.array(z.string()),
    }),
  ),
  /** What becomes of all the rows, with the names of the first of each kind. */
  outcomes: z.array(z.object({ outcome: rowOutcome, total: z.int(), names: z.array(z.string()) })),
  notes: z.array(z.string()),
  /** The first of them. Missing columns, doubts and open questions are not repeated here. */
  errors: importErrors,
  errorTotal: z.int(),
  fingerprint: z.string(),
});
export type ImportPreview = z.output<typeof importPreview>;

/** A multipart route with a `file`. One that also takes the boolean `updateSupport` can update existing rows. */
export type ImportRoute = Route & { input: { shape: { file: typeof importFile } } };

export interface ImportRoutes {
  upload: ImportRoute;
  preview: ImportRoute;
  template: ExportRoute;
}

type Shape = Record<string, z.ZodType>;
type NoFields = Record<never, z.ZodType>;

interface Declaration<Fields, TemplateFields> {
  path: string;
  /** By default the path with `-template` added. */
  templatePath?: string;
  permission: Permission;
  scope: ScopeKind;
  /** What goes with the file. */
  input?: Fields;
  templateInput?: TemplateFields;
}

/** An import's routes. */
export function importOf<Fields extends Shape = NoFields, TemplateFields extends Shape = NoFields>(
  area: Area,
  {
    path,
    templatePath = `${path}-template`,
    permission,
    scope,
    input,
    templateInput,
  }: Declaration<Fields, TemplateFields>,
) {
  const { route } = contractsOf(area);
  const shared = { method: 'POST', permission, scope } as const;
  const sent = z.object({
    ...(input as Fields),
    file: importFile,
    updateSupport: z.boolean().default(false),
    matching: matchingField.optional(),
  });
  return {
    upload: route({
      ...shared,
      path,
      body: 'multipart',
      log: 'import',
      input: sent,
      output: importResult,
    }),
    preview: route({
      ...shared,
      path: `${path}/preview`,
      body: 'multipart',
      log: 'none',
      internal: true,
      // It stores nothing, so its answer is not kept for a repeat either.
      secret: true,
      input: sent,
      output: importPreview,
    }),
    template: route({
      ...shared,
      path: templatePath,
      // One that takes no input is the same blank form for everyone.
      scope: templateInput ? scope : 'factory',
      body: 'form',
      reply: 'file',
      log: 'none',
      input: z.object({ ...(templateInput as TemplateFields) }),
      output: download,
    }),
  };
}
