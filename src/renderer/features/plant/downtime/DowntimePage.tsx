import { downtimes } from '@shared/plant/downtime';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { useDowntimeActions } from './downtime-actions';

export default function DowntimePage() {
  const t = useT();
  const { report, ofRow } = useDowntimeActions();
  return (
    <ListPage
      source={downtimes.list}
      exportRoute={downtimes.export}
      actions={[{ ...report(), primary: true }]}
      rowActions={ofRow}
      emptyHint={t('downtime.empty')}
    />
  );
}
