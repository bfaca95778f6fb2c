import { monthsOfUse, portalDays, portalMonths } from '@shared/purchasing/portal';
import { Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { PortalList } from './PortalList';

export default function PortalUsePage() {
  const t = useT();
  const emptyHint = t('portal.noUse');
  const byDay = <PortalList of={portalDays} note={t('portal.daysNote')} emptyHint={emptyHint} />;
  const byMonth = (
    <PortalList of={portalMonths} note={t('portal.monthsNote', { months: monthsOfUse })} emptyHint={emptyHint} />
  );
  return (
    <Views
      views={[
        { name: 'days', label: t('portal.byDay'), content: byDay },
        { name: 'months', label: t('portal.byMonth'), content: byMonth },
      ]}
      filtered="days"
    />
  );
}
