import { dayBands, stillStock, stillSummary } from '@shared/purchasing/still';
import { useRead } from '@renderer/api/queries';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { Count, formatYuan } from '@renderer/features/stock/reports/cells';
import { useT } from '@renderer/state/i18n';
import './still.css';

const listColumns = ['unlisted'];

/** Opens the rows that add up to it. */
const Amount = ({ value, filters }: { value: number; filters?: LinkTarget['filters'] }) =>
  value === 0 ? (
    <span className="muted">-</span>
  ) : (
    <PageLink to="stillStock" filters={filters}>
      {formatYuan(value)}
    </PageLink>
  );

export default function StillPage() {
  const t = useT();
  const summary = useRead(stillSummary, {}, { quiet: true }).data;
  return (
    <>
      {summary && (
        <section className="panel still-summary">
          <div>
            <span className="muted">{t('still.total')}</span>
            <strong>
              <Amount value={summary.value} />
            </strong>
          </div>
          {summary.unlisted !== null && (
            <div title={t('still.unlistedHint')}>
              <span className="muted">{t('still.field.unlisted')}</span>
              <strong>
                <Amount value={summary.unlisted} filters={{ unlisted: 'true' }} />
              </strong>
            </div>
          )}
          <table>
            <thead>
              <tr>
                <td />
                {dayBands.values.map((band) => (
                  <th key={band} scope="col">
                    {t(dayBands.label(band))}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {(['age', 'idle'] as const).map((by) => (
                <tr key={by}>
                  <th scope="row">{t(`still.field.${by}`)}</th>
                  {summary[by].map(({ band, value }) => (
                    <td key={band}>
                      <Amount value={value} filters={{ [by]: band }} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      <ReportPage
        report={stillStock}
        omit={summary?.unlisted == null ? listColumns : undefined}
        cells={{
          quantity: ({ quantity, productId }) => <Count value={quantity} to="productStock" filters={{ productId }} />,
          unlisted: ({ unlisted }) => (unlisted ? t('common.yes') : <span className="muted">-</span>),
          lastIssuedAt: ({ lastIssuedAt }) => lastIssuedAt ?? <span className="muted">{t('still.never')}</span>,
        }}
        note={t('still.note')}
        emptyHint={t('still.empty')}
      />
    </>
  );
}
