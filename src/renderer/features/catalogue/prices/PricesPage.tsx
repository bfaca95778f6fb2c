import { supplierPrices } from '@shared/catalogue/prices';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { useOfferTable } from './offer-table';
import { useTaxAction } from './tax-basis';

export default function PricesPage() {
  const t = useT();
  const { omit, add, importing, rowActions, cells } = useOfferTable();
  return (
    <ListPage
      source={supplierPrices.list}
      exportRoute={supplierPrices.export}
      omit={omit}
      actions={[add, importing, useTaxAction()]}
      rowActions={rowActions}
      cells={cells}
      emptyHint={t('supplierPrice.empty')}
    />
  );
}
