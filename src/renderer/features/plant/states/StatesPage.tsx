import { machineStateLog } from '@shared/plant/state-log';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { useStateActions } from './state-actions';

export default function StatesPage() {
  const t = useT();
  return (
    <ListPage
      source={machineStateLog.list}
      exportRoute={machineStateLog.export}
      rowActions={useStateActions()}
      emptyHint={t('machineState.empty')}
    />
  );
}
