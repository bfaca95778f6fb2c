import { CheckCircleOutlined, ExclamationCircleFilled } from '@ant-design/icons';
import { months, type MonthCheck } from '@shared/plant/months';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink, type LinkedPage } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { productionLinks } from '@renderer/features/production/links';
import { cribLinks } from '@renderer/features/crib/links';
import '@renderer/kit/report/reports.css';

const lists: Record<MonthCheck, { to: LinkedPage; filters?: Record<string, string | boolean> }> = {
  counts: { to: cribLinks.counts, filters: { status: 'counting' } },
  shortages: { to: cribLinks.approvals, filters: { open: true, kind: 'shortage' } },
  surpluses: { to: cribLinks.approvals, filters: { open: true, kind: 'surplus' } },
  losses: { to: cribLinks.approvals, filters: { open: true, kind: 'loss' } },
  returns: { to: cribLinks.approvals, filters: { open: true, kind: 'return' } },
  discrepancies: { to: cribLinks.discrepancies, filters: { status: 'open' } },
  offlineCabinets: { to: cribLinks.cabinets, filters: { online: false } },
  cabinetOrders: { to: cribLinks.workOrders, filters: { open: true } },
  output: { to: productionLinks.plans, filters: { state: 'late' } },
  stockCheck: { to: cribLinks.stockCheck },
};

export function MonthChecklist({ month }: { month: string }) {
  const t = useT();
  const query = useRead(months.checklist, { month }, { quiet: true });
  return (
    <section className="month-checklist">
      <h3>{t('month.checklist', { month })}</h3>
      <Loaded query={query}>
        {(lines) => (
          <ul>
            {lines.map(({ check, open }) => (
              <li key={check} data-open={open > 0}>
                {open > 0 ? <ExclamationCircleFilled aria-hidden /> : <CheckCircleOutlined aria-hidden />}
                <span>
                  <PageLink {...lists[check]}>{t(`month.check.${check}`)}</PageLink>
                </span>
                <span>{open > 0 ? formatNumber(open) : t('month.none')}</span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </section>
  );
}
