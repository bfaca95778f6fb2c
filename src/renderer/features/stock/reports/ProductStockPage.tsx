import { productStock } from '@shared/stock/product-stock';
import { useT } from '@renderer/state/i18n';
import { Count, productCell } from './cells';
import { ReportPage } from '@renderer/kit/report/ReportPage';

export default function ProductStockPage() {
  const t = useT();
  return (
    <ReportPage
      report={productStock}
      cells={{
        productName: productCell,
        inSlots: ({ inSlots, productId }) => <Count value={inSlots} to="inventory" filters={{ productId }} />,
        inStorerooms: ({ inStorerooms, productId }) => (
          <Count value={inStorerooms} to="stores" filters={{ productId }} />
        ),
      }}
      note={t('inventory.note')}
      emptyHint={t('inventory.empty')}
    />
  );
}
