import type { ImportErrors } from '@shared/core/api/imports';
import type { Translate } from '@shared/core/i18n/messages';
import { writeWorkbook, type SheetColumn } from '@shared/core/write-workbook';
import { useT } from '../../state/i18n';
import { PagedTable } from './PagedTable';
import { saveFile } from '../save-file';

/** A server that names the columns has also saved nothing. Any other may have kept the good rows. */
export const namesColumns = (errors: ImportErrors) => errors.some(({ column }) => column != null);

function columnsOf(errors: ImportErrors, t: Translate): SheetColumn[] {
  const isNumbered = errors.every(({ characteristic }) => typeof characteristic === 'number');
  const column = { key: 'column', kind: 'text', width: 150, label: t('kit.import.column') } as const;
  return [
    { key: 'characteristic', kind: isNumbered ? 'number' : 'text', width: 70, label: t('kit.import.line') },
    ...(namesColumns(errors) ? [column] : []),
    { key: 'errorMessage', kind: 'text', width: 440, label: t('kit.import.problem') },
  ];
}

export async function saveErrors(errors: ImportErrors, t: Translate) {
  const title = t('kit.import.errorsName');
  const bytes = await writeWorkbook([{ title, columns: columnsOf(errors, t), rows: errors }], { t, timeZone: 'UTC' });
  await saveFile({ name: `${title}.xlsx`, bytes });
}

/** The lines that the server refuses, and why. */
export function ErrorTable({ errors }: { errors: ImportErrors }) {
  const t = useT();
  return (
    <PagedTable
      columns={columnsOf(errors, t).map(({ key, width, label }) => ({ key, kind: 'text', width, title: label }))}
      rows={errors.map((error, id) => ({ id, ...error }))}
      cells={{ errorMessage: ({ errorMessage }) => <span className="import-text">{errorMessage}</span> }}
    />
  );
}
