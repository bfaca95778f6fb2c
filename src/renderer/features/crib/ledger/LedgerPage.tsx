import { movements } from '@shared/crib/movements';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';

export default function LedgerPage() {
  const t = useT();
  return (
    <ListPage
      source={movements.list}
      exportRoute={movements.export}
      note={t('movement.sixMonths')}
      emptyHint={t('movement.empty')}
    />
  );
}
