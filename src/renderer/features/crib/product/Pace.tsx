import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { usePace } from './reads';

/** How fast a product goes, as sums that can be checked by hand. */
export function Pace({ productId }: { productId: number }) {
  const t = useT();
  const query = usePace(productId);
  if (!query.error && !query.data?.days) return null;
  return (
    <Panel title={t('productPage.pace.title')}>
      <Loaded query={query}>
        {({ taken, days, dailyUse, daysLeft, supply, isLent, isWhole }) => {
          const monthly = formatNumber(Math.round((taken * 30) / days));
          const { usable = 0, minStock = 0 } = supply ?? {};
          const against = { usable, minStock, gap: Math.abs(usable - minStock) };
          const lines = [
            taken > 0
              ? t('productPage.pace.use', { taken, days, dailyUse, monthly })
              : t('productPage.pace.unused', { days }),
            daysLeft !== null && t('productPage.pace.left', { usable, taken, days, daysLeft }),
            minStock > 0 && t(usable < minStock ? 'productPage.pace.below' : 'productPage.pace.above', against),
          ];
          const note = isWhole ? (isLent ? 'lentNote' : 'note') : 'scopeNote';
          return (
            <>
              <ul className="product-pace">{lines.map((line) => line && <li key={line}>{line}</li>)}</ul>
              <small className="muted">{t(`productPage.pace.${note}`)}</small>
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
