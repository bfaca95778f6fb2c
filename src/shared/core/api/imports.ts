import * as z from 'zod';
import { maxImportBytes, megabyte, upload } from '../files';
import type { Area } from '../i18n/messages';
import type { Permission } from '../permissions';
import { contractsOf, download, type ExportRoute } from './contracts';
import type { Route, ScopeKind } from './route';
import { rule } from './values';

export const importExtensions = ['.xls', '.xlsx'];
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

/** A multipart route with a `file`. One that also takes the boolean `updateSupport` can update existing rows. */
export type ImportRoute = Route & { input: { shape: { file: typeof importFile } } };

export interface ImportRoutes {
  upload: ImportRoute;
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

/** An import's two routes. */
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
  return {
    upload: route({
      ...shared,
      path,
      body: 'multipart',
      log: 'import',
      input: z.object({ ...(input as Fields), file: importFile, updateSupport: z.boolean().default(false) }),
      output: importResult,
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
