import { UploadOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import type { ImportRoutes } from '@shared/core/api/imports';
import { useT } from '../../state/i18n';
import type { Action } from '../actions/action';
import { usePage } from '../page-context';
import { ImportDialog } from '../list/ImportDialog';

/** Makes a toolbar's import button. An import that takes more than the file brings its own dialog. */
export function useImportAction() {
  const t = useT();
  const { show } = usePage();
  return (routes: ImportRoutes, { label, dialog }: { label?: string; dialog?: ReactElement } = {}): Action => ({
    label: label ?? t('action.import'),
    icon: <UploadOutlined />,
    permission: routes.upload.permission,
    run: () => show(dialog ?? <ImportDialog routes={routes} input={{}} />),
  });
}
