import { productStock } from '@shared/stock/product-stock';
import { useT } from '@renderer/state/i18n';
import { Count } from './cells';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { useCabinetColumns } from '../ledger/use-has-cabinets';

/** Without cabinets, the quantity says the same as the figure in storerooms. */
const slotColumns = ['inSlots', 'quantity'];

export default function ProductStockPage() {
  const t = useT();
  return (
    <ReportPage
      report={productStock}
      omit={useCabinetColumns(slotColumns)}
      cells={{
        consigned: ({ consigned, productId }) => <Count value={consigned} to="consignment" filters={{ productId }} />,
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
