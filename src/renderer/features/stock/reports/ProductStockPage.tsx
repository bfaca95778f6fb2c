import { productStock } from '@shared/stock/product-stock';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '@renderer/features/crib/links';
import { Count, productCell } from './cells';
import { ReportPage } from '@renderer/kit/report/ReportPage';

export default function ProductStockPage() {
  const t = useT();
  return (
    <ReportPage
      report={productStock}
      cells={{
        productName: productCell,
        inSlots: ({ inSlots, productId }) => <Count value={inSlots} to={cribLinks.inventory} filters={{ productId }} />,
        inStorerooms: ({ inStorerooms, productId }) => (
          <Count value={inStorerooms} to={cribLinks.stores} filters={{ productId }} />
        ),
      }}
      note={t('inventory.note')}
      emptyHint={t('inventory.empty')}
    />
  );
}
