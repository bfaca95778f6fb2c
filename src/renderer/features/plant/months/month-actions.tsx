import { CheckCircleOutlined, ExclamationCircleFilled } from '@ant-design/icons';
import { months, type MonthCheck, type MonthRow } from '@shared/plant/months';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import './months.css';

const listsOf = (month: string): Record<MonthCheck, LinkTarget> => ({
  counts: { to: 'counts', filters: { status: 'counting' } },
  shortages: { to: 'approvals', filters: { open: true, kind: 'shortage' } },
  surpluses: { to: 'approvals', filters: { open: true, kind: 'surplus' } },
  losses: { to: 'approvals', filters: { open: true, kind: 'loss' } },
  returns: { to: 'approvals', filters: { open: true, kind: 'return' } },
  discrepancies: { to: 'discrepancies', filters: { status: 'open' } },
  offlineCabinets: { to: 'cabinets', filters: { online: false } },
  cabinetOrders: { to: 'cabinetOrders', filters: { open: true } },
  output: { to: 'plans', filters: { state: 'late' } },
  supplierStatements: { to: 'supplierStatements', filters: { month } },
  stockCheck: { to: 'stockCheck' },
});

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
                  <PageLink {...listsOf(month)[check]}>{t(`month.check.${check}`)}</PageLink>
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

function CloseDialog({ month }: { month: string }) {
  const t = useT();
  const { data: lines } = useRead(months.checklist, { month }, { quiet: true });
  return (
    <DialogForm
      compact
      route={months.close}
      title={t('month.closeTitle', { month })}
      okText={t(lines?.some(({ open }) => open > 0) ? 'month.closeAnyway' : 'month.close')}
      lead={
        <>
          <div>{t('month.closeExplanation')}</div>
          <MonthChecklist month={month} />
        </>
      }
      initial={{ month }}
      fields={() => []}
      success={() => t('month.closeDone', { month })}
    />
  );
}

function ReopenDialog({ month }: { month: string }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={months.reopen}
      title={t('month.reopenTitle', { month })}
      okText={t('month.reopen')}
      lead={t('month.reopenExplanation')}
      initial={{ month }}
      fields={(field) => [field.note('reason')]}
      success={() => t('month.reopenDone', { month })}
    />
  );
}

export function useMonthActions() {
  const t = useT();
  const { show } = usePage();
  return ({ month, canClose, canReopen }: MonthRow): MaybeAction[] => [
    canClose && { label: t('month.close'), run: () => show(<CloseDialog month={month} />) },
    canReopen && { label: t('month.reopen'), danger: true, run: () => show(<ReopenDialog month={month} />) },
  ];
}
