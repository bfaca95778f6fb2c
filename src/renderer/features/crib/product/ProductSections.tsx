import { movements } from '@shared/crib/movements';
import { formatUnitPrice } from '@renderer/kit/format';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useT } from '@renderer/state/i18n';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import { moveCells } from '@renderer/features/stock/ledger/PlaceName';
import { formatYuan } from '@renderer/features/stock/reports/cells';
import { timeCell } from '../ledger/drawer-links';
import { ActionCell } from '../ledger/MovementDrawer';
import { Pace } from './Pace';
import { Holders, Places } from './Places';
import './product.css';

export function ProductSections({ productId }: OfProduct) {
  const t = useT();
  return (
    <>
      <Places productId={productId} />
      <Holders productId={productId} />
      <Pace productId={productId} />
      <RecordList
        title={t('productPage.receipts')}
        source={movements.list}
        filters={{ productId, isReceipt: true, stands: true }}
        all={{ to: 'ledger' }}
        columns={['occurredAt', 'quantity', 'value', 'note']}
        sparse={['note']}
        most={3}
        cells={{
          occurredAt: timeCell,
          value: ({ quantity, value }) => (
            <>
              {formatYuan(value)}
              <small className="product-unit-price muted">
                {t('productPage.each', { price: formatUnitPrice(value / quantity) })}
              </small>
            </>
          ),
        }}
      />
      <RecordList
        wide
        title={t('productPage.movements')}
        source={movements.list}
        filters={{ productId }}
        all={{ to: 'ledger' }}
        columns={['occurredAt', 'action', 'quantity', 'fromName', 'toName', 'holderName', 'machineName', 'orderCode']}
        sparse={['holderName', 'machineName', 'orderCode']}
        cells={{ ...moveCells, occurredAt: timeCell, action: (movement) => <ActionCell movement={movement} /> }}
      />
    </>
  );
}
