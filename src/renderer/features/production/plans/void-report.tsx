import { orderFlow } from '@shared/production/flow';
import type { OutputReportRow } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { shortSpan } from './wall-time';

function VoidReportDialog({ report }: { report: OutputReportRow }) {
  const t = useT();
  const { id, orderCode, operation, operatorName, good, scrap } = report;
  return (
    <DialogForm
      compact
      route={reporting.void}
      title={t('output.voidTitle')}
      okText={t('action.void')}
      lead={
        <>
          <strong>{`${orderCode} · ${operation} · ${t('output.pieces', { good, scrap })}`}</strong>
          <div className="muted">{`${operatorName} · ${shortSpan(report)}`}</div>
          <div>{t('output.voidExplanation')}</div>
        </>
      }
      initial={{ id }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

export function useVoidReport() {
  const t = useT();
  const { show } = usePage();
  return (report: OutputReportRow): MaybeAction =>
    !report.voided &&
    orderFlow[report.orderStatus].includes('handleLots') && {
      label: t('action.void'),
      permission: reporting.void.permission,
      danger: true,
      run: () => show(<VoidReportDialog report={report} />),
    };
}
