import { purchaseList } from '@shared/stock/purchase';
import { useT } from '@renderer/state/i18n';
import { formatNumber } from '@renderer/kit/format';
import { Count } from './cells';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { usePrinting } from '@renderer/kit/report/ReportSheet';

const printed = [
  'supplierName',
  'supplierContact',
  'materialCode',
  'productName',
  'specification',
  'packs',
  'packUnit',
  'quantity',
  'price',
  'cost',
];

const counted = (count: number, unit: string) => `${formatNumber(count)} ${unit}`.trim();

export default function PurchasePage() {
  const t = useT();
  const printing = usePrinting(purchaseList, { title: t('purchase.title'), keys: printed });
  return (
    <ReportPage
      report={purchaseList}
      actions={(selection, total) => [printing(selection, total)]}
      cells={{
        supplierName: (row) => <span title={`${row.supplierName} ${row.supplierContact}`}>{row.supplierName}</span>,
        packs: ({ packs, packUnit }) => counted(packs, packUnit),
        quantity: ({ quantity, pieceUnit }) => counted(quantity, pieceUnit),
        inStock: ({ inStock, productId }) => <Count value={inStock} to="productStock" filters={{ productId }} />,
      }}
      note={t('purchase.note')}
      emptyHint={t('purchase.empty')}
    />
  );
}
