// What other pages show of purchase orders.
import { purchaseOrders } from '@shared/purchasing/orders';
import { useRead } from '@renderer/api/queries';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import { formatNumber } from '@renderer/kit/format';
import { KeyFigure } from '@renderer/kit/record/KeyFigures';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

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
