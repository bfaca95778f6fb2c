import { receipts } from '@shared/purchasing/receipts';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useT } from '@renderer/state/i18n';
import { receiptCells, useReceiptActions } from './receipt-rows';

export const OrderReceipts = ({ id }: { id: number }) => (
  <RecordList
    wide
    title={useT()('receipt.title')}
    source={receipts.list}
    filters={{ purchaseOrderId: id }}
    all={{ to: 'receipts' }}
    columns={['occurredAt', 'kind', 'productName', 'specification', 'quantity', 'amount', 'note']}
    most={10}
    rowKey="key"
    cells={receiptCells}
    rowActions={useReceiptActions()}
  />
);
