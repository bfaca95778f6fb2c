import { useNavigate } from 'react-router-dom';
import { dateFormat } from '@shared/core/time';
import { toolNeed } from '@shared/tooling/tool-need';
import { shortTime } from '@renderer/features/production/plans/wall-time';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPage } from '@renderer/kit/list/ListPage';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { Arrival } from './Arrival';
import { Short } from './Short';

const elsewhere = ['atGrinder', 'returned', 'withPeople'] as const;

export default function ShortagesPage() {
  const t = useT();
  const today = useToday().format(dateFormat);
  const navigate = useNavigate();
  const toProposal = (label: string, filters = {}) => ({
    label,
    permission: pagePermission('purchase'),
    run: () => navigate(addressOf('purchase', filters)),
  });
  function when(neededAt: string | null) {
    if (!neededAt) return <span className="muted">{t('toolNeed.noTime')}</span>;
    const isDue = neededAt.slice(0, 10) <= today;
    return (
      <span title={neededAt} className={isDue ? 'missing-tools' : undefined}>
        {neededAt < today ? t('toolNeed.now') : shortTime(neededAt)}
      </span>
    );
  }
  return (
    <ListPage
      source={toolNeed.shortages}
      exportRoute={toolNeed.exportShortages}
      cells={{
        dueOn: ({ arrival }) => <Arrival arrival={arrival} />,
        neededAt: ({ neededAt }) => when(neededAt),
        short: ({ short }) => <Short quantity={short} />,
      }}
      merged={elsewhere}
      underRow={(row) => {
        const counts = elsewhere
          .filter((key) => row[key] > 0)
          .map((key) => `${t(`toolNeed.field.${key}`)} ${row[key]}`);
        return counts.length > 0 && <span className="muted">{counts.join(t('common.separator'))}</span>;
      }}
      actions={[toProposal(t('toolNeed.toProposal'))]}
      rowActions={({ productId }) => [toProposal(t('toolNeed.buy'), { productId, show: 'all' })]}
      note={t('toolNeed.note')}
      emptyHint={t('toolNeed.empty')}
    />
  );
}
