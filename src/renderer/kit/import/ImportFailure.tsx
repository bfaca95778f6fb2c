import { Alert } from 'antd';
import type { ImportErrors } from '@shared/api/imports';
import { useT } from '../../state/i18n';
import { PagedTable } from '../list/PagedTable';

/** The lines that the server refused, and why. */
export function ImportFailure({ errors }: { errors: ImportErrors }) {
  const t = useT();
  return (
    <>
      <Alert type="error" showIcon title={t('kit.import.mend')} />
      <PagedTable
        columns={[
          { key: 'characteristic', kind: 'text', width: 70, title: t('kit.import.line') },
          { key: 'errorMessage', kind: 'text', width: 560, title: t('kit.import.problem') },
        ]}
        rows={errors.map((error, id) => ({ id, ...error }))}
        cells={{ errorMessage: ({ errorMessage }) => <span className="import-text">{errorMessage}</span> }}
      />
    </>
  );
}
