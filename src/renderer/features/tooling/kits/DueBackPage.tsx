import { kits } from '@shared/tooling/kits';
import { shortTime } from '@renderer/features/production/plans/wall-time';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';

export default function DueBackPage() {
  const t = useT();
  return (
    <ListPage
      source={kits.dueBack}
      exportRoute={kits.exportDueBack}
      cells={{ endedAt: ({ endedAt }) => endedAt && <span title={endedAt}>{shortTime(endedAt)}</span> }}
      note={t('toolKit.howToReturn')}
      emptyHint={t('toolKit.noneDue')}
    />
  );
}
