import { months, type MonthRow } from '@shared/plant/months';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { MonthChecklist } from './MonthChecklist';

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
