// One life: its arithmetic, and the stints behind it.
import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import type { Received } from '@shared/core/api/route';
import { stintStandings, toolLife } from '@shared/tooling/life';
import { fewestSets, fewestStints } from '@shared/tooling/life-estimate';
import { useRead } from '@renderer/api/queries';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours } from '@renderer/kit/chart/chart-data';
import { Drawer } from '@renderer/kit/Drawer';
import { formatCount, formatNumber } from '@renderer/kit/format';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { Facts } from '@renderer/kit/record/Facts';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import './life.css';

type Life = Received<typeof toolLife.get>;
type Stint = Life['stints'][number];

const mostColumns = 40;

const col = columnBuilder<
  keyof Stint & ('startAt' | 'machineName' | 'tools' | 'pieces' | 'piecesPerEdge' | 'standing')
>();
const columns = [
  col.time('startAt', { width: 140 }),
  col.text('machineName', { width: 120 }),
  col.number('tools', { width: 150 }),
  col.number('pieces', { width: 84 }),
  col.number('piecesPerEdge', { width: 96 }),
  col.choice('standing', stintStandings, { width: 150 }),
];

function Arithmetic({ life }: { life: Life }) {
  const t = useT();
  const { measured, mounted, edges, tools, pieces, inferred } = life;
  const figures = { mounted, edges, tools: formatNumber(tools), pieces: formatNumber(pieces) };
  const needed = fewestSets * mounted;
  const isFew = tools < needed || life.stints.filter(({ standing }) => standing === 'counts').length < fewestStints;
  return (
    <p className="life-sum">
      {measured !== null && t('toolLife.sum', { ...figures, life: formatNumber(measured) })}
      {measured === null &&
        (isFew ? t('toolLife.needs', { needed, draws: fewestStints }) : t('toolLife.disagree'))}{' '}
      {inferred > 0 && t('toolLife.inferred', { inferred: formatNumber(inferred) })}
    </p>
  );
}

function StintChart({ stints }: Pick<Life, 'stints'>) {
  const t = useT();
  const drawn = stints
    .filter(({ standing }) => standing === 'counts')
    .slice(0, mostColumns)
    .reverse();
  if (drawn.length < 2) return null;
  const values = drawn.map(({ piecesPerEdge }) => piecesPerEdge ?? 0);
  return (
    <section className="life-chart">
      <h3>{t('toolLife.chart')}</h3>
      <Chart
        kind="columns"
        label={t('toolLife.chart')}
        empty={t('kit.noRows')}
        categories={drawn.map(({ startAt }) => startAt.slice(0, 10))}
        series={[{ name: t('toolLife.column.piecesPerEdge'), colour: chartColours.blue, values }]}
      />
    </section>
  );
}

function Details({ life }: { life: Life }) {
  const t = useT();
  const { measured, standardError, reground, regroundTools, stints, total } = life;
  const field = (name: string) => t.field('toolLife', name);
  const optional = (value: number | null) => value !== null && formatNumber(value);
  const orTooFew = (value: number | null) => (value === null ? t('toolLife.standing.tooFew') : formatNumber(value));
  const toolsCell = ({ tools, broken, inferred }: Stint) => (
    <>
      <span className="muted">
        {broken > 0 && `${t('toolLife.brokenMark', { broken: formatNumber(broken) })} `}
        {inferred > 0 && `${t('toolLife.inferredMark')} `}
      </span>
      {formatNumber(tools)}
    </>
  );
  return (
    <>
      <Facts
        facts={[
          [field('partName'), `${life.partName} ${life.drawingNumber}`],
          [field('operationName'), life.operationName],
          [
            field('productName'),
            <RecordLink key="product" kind="product" id={life.productId}>
              {productTitle(life)}
            </RecordLink>,
          ],
          [field('measured'), orTooFew(measured)],
          [field('spread'), optional(life.spread)],
          [field('standardError'), optional(standardError)],
          [field('listed'), optional(life.listed)],
          [field('broken'), optional(life.broken)],
          [field('reground'), regroundTools > 0 && orTooFew(reground)],
        ]}
      />
      <Arithmetic life={life} />
      <StintChart stints={stints} />
      <PagedTable<Stint>
        rows={stints}
        columns={columns.map((column) => ({
          ...column,
          title: t(`toolLife.column.${column.key as Parameters<typeof col.text>[0]}`),
        }))}
        cells={{
          startAt: ({ startAt }) => startAt.slice(0, 16),
          tools: toolsCell,
          piecesPerEdge: ({ piecesPerEdge }) => formatCount(piecesPerEdge),
        }}
      />
      {total > stints.length && <p className="muted">{t('toolLife.latest', { shown: stints.length, total })}</p>}
    </>
  );
}

export function LifeDrawer({ operationId, productId }: Pick<Life, 'operationId' | 'productId'>) {
  const t = useT();
  const query = useRead(toolLife.get, { operationId, productId });
  return (
    <Drawer size={820} title={t('toolLife.title')}>
      <Loaded query={query}>{(life) => <Details life={life} />}</Loaded>
    </Drawer>
  );
}
