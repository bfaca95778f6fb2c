import { SettingOutlined } from '@ant-design/icons';
import type { AnyListRoute } from '@shared/core/api/list';
import { tableIdOf } from '@shared/core/api/table-id';
import { layouts } from '@shared/system/tables';
import { useT } from '../../../state/i18n';
import type { MaybeAction } from '../../actions/action';
import { usePage } from '../../page-context';
import { LayoutDialog } from './LayoutDialog';

/** The toolbar button that opens a list's column editor. */
export function useLayoutAction({ table }: AnyListRoute): MaybeAction {
  const t = useT();
  const { show } = usePage();
  return {
    permission: layouts.get,
    label: t('columns.button'),
    icon: <SettingOutlined />,
    run: () => show(<LayoutDialog tableId={tableIdOf(table)} />),
  };
}
