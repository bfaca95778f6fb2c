import { receipts } from '@shared/purchasing/receipts';
import { stores } from '@shared/stock/stores';
import { addAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { useT } from '@renderer/state/i18n';
import { ReceiveDialog } from '@renderer/features/stock/stores/receiving';
import { receiptCells, useReceiptActions } from './receipt-rows';

export default function ReceiptsPage() {
  const t = useT();
  const { show } = usePage();
  return (
    <ReportPage
      report={receipts}
      actions={() => [{ ...addAction(t, stores.receive, () => show(<ReceiveDialog />)), label: t('action.receive') }]}
      cells={receiptCells}
      rowActions={useReceiptActions()}
      note={t('movement.sixMonths')}
      emptyHint={t('receipt.empty')}
    />
  );
}
