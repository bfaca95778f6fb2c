// What other pages show of purchase orders.
import { purchaseOrders } from '@shared/purchasing/orders';
import { useRead } from '@renderer/api/queries';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import type { OfSupplier } from '@renderer/features/catalogue/supplier/SupplierPage';
import { formatNumber } from '@renderer/kit/format';
import { KeyFigure } from '@renderer/kit/record/KeyFigures';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { orderCells } from './cells';

export function OnOrderFigure({ productId }: OfProduct) {
  const t = useT();
  const enabled = useCan()(purchaseOrders.ofProduct);
  const { data } = useRead(purchaseOrders.ofProduct, { productId }, { enabled, quiet: true });
  if (!data || data.onOrder + data.drafted === 0) return null;
  const { onOrder, drafted, dueOn, promised } = data;
  const hints = [
    dueOn && t(promised ? 'purchaseOrder.due' : 'purchaseOrder.about', { date: dueOn }),
    drafted > 0 && t('purchaseOrder.drafted', { total: formatNumber(drafted) }),
  ];
  return (
    <KeyFigure
      label={t('inventory.field.onOrder')}
      value={formatNumber(onOrder)}
      hint={hints.filter(Boolean).join(' · ')}
      link={{ to: 'purchaseOrders', filters: { productId, unfinished: true } }}
    />
  );
}

export function SupplierOrders({ supplierId }: OfSupplier) {
  const t = useT();
  return (
    <RecordList
      wide
      title={t('purchaseOrder.title')}
      source={purchaseOrders.list}
      filters={{ supplierId }}
      all={{ to: 'purchaseOrders' }}
      columns={['code', 'contents', 'status', 'received', 'amount', 'dueOn']}
      cells={orderCells}
    />
  );
}
