import { receipts } from '@shared/purchasing/receipts';
import { supplierStatements } from '@shared/purchasing/statements';
import type { OfSupplier } from '@renderer/features/catalogue/supplier/SupplierPage';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useT } from '@renderer/state/i18n';
import { SupplierOrders } from './orders/elsewhere';
import { receiptCells } from './receipts/receipt-rows';

/** On a supplier's page: its orders, its latest receipts and returns, and the way to its statements. */
export function SupplierSections(props: OfSupplier) {
  const t = useT();
  const filters = { supplierId: props.supplierId };
  return (
    <>
      <SupplierOrders {...props} />
      <RecordList
        wide
        title={t('receipt.title')}
        source={receipts.list}
        filters={filters}
        all={{ to: 'receipts' }}
        columns={['occurredAt', 'kind', 'productName', 'specification', 'quantity', 'amount', 'note']}
        rowKey="key"
        cells={receiptCells}
      />
      <RecordList
        wide
        title={t('supplierStatement.thisMonth')}
        source={supplierStatements.overview}
        filters={filters}
        all={{ to: 'supplierStatements' }}
        allLabel={t('supplierStatement.open')}
        columns={['lineCount', 'gross', 'undecided', 'differing']}
        rowKey="supplierId"
      />
    </>
  );
}
