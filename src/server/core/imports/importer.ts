import type { ImportRoutes } from '@shared/core/api/imports';
import type { AnyListRoute } from '@shared/core/api/list';
import type { Parsed, Route } from '@shared/core/api/route';
import type { KeysUnder, Translate } from '@shared/core/i18n/messages';
import type { Reading, Work } from '../context';
import type { ImportColumn, ImportColumns } from './columns';
import type { Line, Sheet } from './sheet';

export interface Importer<
  Routes extends ImportRoutes = ImportRoutes,
  C extends ImportColumns = ImportColumns,
  Prepared = Parsed<Route>,
> {
  /** Its `title` and its `rules` are the messages under this name. */
  name: KeysUnder<'excel.kind'>;
  /** The list whose export it must be able to read, with whatever labels and dictionaries that list has been given. */
  list: AnyListRoute;
  columns: C;
  /** What the template is filled with, as stored values. */
  templateRows?: (reading: Reading, input: Parsed<Routes['template']>) => Promise<Record<string, unknown>[]>;
  /** Columns of the template that only help whoever fills it in. */
  templateOnly?: { before: keyof C & string; columns: Record<string, 'text' | 'number'> };
  /** Slow work, done before the transaction opens and other writers have to wait. `apply` gets its result as its input. */
  prepare?: (
    reading: Reading,
    input: Parsed<Routes['upload']>,
    lines: readonly Line<C>[],
    isPreview: boolean,
  ) => Promise<Prepared>;
  /** Checks and saves the rows. All is rolled back after a refused row or an open question, and after a preview. */
  apply: (work: Work, sheet: Sheet<C>, input: Prepared) => Promise<void>;
}

export const labelOf = (
  { list }: Pick<Importer, 'list'>,
  key: string,
  { label }: Pick<ImportColumn, 'label'>,
  t: Translate,
) => (label ? t(label) : t.field(list.area, key));
