import { dateFormat } from '@shared/core/time';
import { hindrances } from '@shared/crib/product-page';
import { productStock } from '@shared/stock/product-stock';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { pagePermission, type LinkTarget } from '@renderer/kit/PageLink';
import { KeyFigure } from '@renderer/kit/record/KeyFigures';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import { formatYuan } from '@renderer/features/stock/reports/cells';
import { sumOf, under, usePace, usePlaces } from './reads';

const stockPages = ['productStock', 'toolBoard', 'stores', 'inventory'] as const;

function Pieces({ productId }: { productId: number }) {
  const t = useT();
  const can = useCan();
  const { data } = usePlaces(productId);
  if (!data) return null;

  const [stock, inUse] = [under(data.places, 'inSlots', 'inStorerooms'), under(data.places, 'inUse')];
  const [inStock, notFree, overdue] = [sumOf(stock, 'quantity'), sumOf(stock, ...hindrances), sumOf(inUse, 'overdue')];
  const stockPage = stockPages.find((page) => can(pagePermission(page)));
  return (
    <>
      {(stockPage || stock.length > 0) && (
        <KeyFigure
          label={t('productPage.inStock')}
          value={formatNumber(inStock)}
          hint={notFree > 0 && t('productPage.free', { pieces: formatNumber(inStock - notFree) })}
          link={stockPage && { to: stockPage, filters: { productId } }}
          alert={inStock === notFree}
        />
      )}
      {inUse.length > 0 && (
        <KeyFigure
          label={t('toolBoard.field.inUse')}
          value={formatNumber(sumOf(inUse, 'quantity'))}
          hint={overdue > 0 && t('productPage.overdue', { pieces: overdue })}
          link={{ to: 'holdings', filters: { productId } }}
          alert={overdue > 0}
        />
      )}
    </>
  );
}

function Use({ productId }: { productId: number }) {
  const t = useT();
  const endTime = useToday().format(dateFormat);
  const { data } = usePace(productId);
  if (!data) return null;

  const { taken, days, dailyUse, daysLeft, supply, since } = data;
  const takes: LinkTarget = {
    to: 'ledger',
    filters: { productId, action: 'take', stands: true, beginTime: since, endTime },
  };
  return (
    <>
      {days > 0 && (
        <KeyFigure
          label={t('productPage.taken', { days })}
          value={formatNumber(taken)}
          hint={taken > 0 && t('productPage.daily', { dailyUse })}
          link={takes}
        />
      )}
      {daysLeft !== null && (
        <KeyFigure label={t('refill.field.daysLeft')} value={formatNumber(daysLeft)} link={takes} />
      )}
      {supply?.isBelowMinimum && (
        <KeyFigure
          alert
          label={t('productPage.lacking')}
          value={formatNumber(supply.minStock - supply.usable)}
          hint={t('productPage.minimum', { minStock: supply.minStock })}
          link={{ to: 'purchase', filters: { productId, show: 'belowMinimum' } }}
        />
      )}
    </>
  );
}

function Value({ productId }: { productId: number }) {
  const t = useT();
  const enabled = useCan()(productStock.list);
  const row = useRead(productStock.list, { productId }, { enabled, quiet: true }).data?.rows[0];
  return (
    row && (
      <KeyFigure
        label={t('productPage.value')}
        value={formatYuan(row.value)}
        link={{ to: 'productStock', filters: { productId } }}
      />
    )
  );
}

export const ProductFigures = ({ productId }: OfProduct) => (
  <>
    <Pieces productId={productId} />
    <Use productId={productId} />
    <Value productId={productId} />
  </>
);
