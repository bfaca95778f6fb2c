import * as z from 'zod';
import { maxImportBytes, megabyte, upload } from '../system/files';
import type { Route } from './route';
import { rule } from './values';

export const importExtensions = ['.xls', '.xlsx'];
export const importLimit = maxImportBytes / megabyte;

/** The `file` of an import. */
export const importFile = upload
  .refine(({ name }) => importExtensions.some((end) => name.toLowerCase().endsWith(end)), rule('input.importFile'))
  .refine(({ size }) => size <= maxImportBytes, rule('common.error.fileTooLarge', { params: { limit: importLimit } }));

/** The `data` of a refused import. `characteristic` is the line's number. */
export const importErrors = z.array(
  z.object({ characteristic: z.union([z.number(), z.string()]).nullish(), errorMessage: z.string() }),
);
export type ImportErrors = z.output<typeof importErrors>;

/** A multipart route with a `file`. One that also takes the boolean `updateSupport` can update existing rows. */
export type ImportRoute = Route & { input: { shape: { file: typeof importFile } } };
