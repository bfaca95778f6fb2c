import type { dashboard } from '@shared/boards/dashboard';
import type { Received } from '@shared/core/api/route';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { ProductEntry } from './figures';

/** The products that are furthest below their minimum. */
export function Shortages({ shortages, belowMinimum }: Pick<Received<typeof dashboard>, 'shortages' | 'belowMinimum'>) {
  const t = useT();
  const unlisted = belowMinimum - shortages.length;
  return (
    <Panel
      title={t('dashboard.belowMinimum')}
      extra={belowMinimum > 0 && <span className="muted">{t('dashboard.ofMinimum')}</span>}
      className="dashboard-shortages"
    >
      {belowMinimum === 0 && <p className="chart chart-empty">{t('dashboard.noneShort')}</p>}
      <ul>
        {shortages.map(({ productId, name, inStock, minStock }) => (
          <ProductEntry
            key={productId}
            productId={productId}
            name={name}
            value={`${formatNumber(inStock)} / ${formatNumber(minStock)}`}
            alert
            to="purchase"
            filters={{ productId, show: 'belowMinimum' }}
          />
        ))}
      </ul>
      {unlisted > 0 && (
        <PageLink to="purchase" filters={{ show: 'belowMinimum' }}>
          {t('wall.more', { total: unlisted })}
        </PageLink>
      )}
    </Panel>
  );
}
