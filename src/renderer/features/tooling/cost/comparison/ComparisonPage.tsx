import { Button, Empty } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import { comparisons, verdicts } from '@shared/tooling/comparison';
import { costLookups } from '@shared/tooling/piece-cost';
import { useRead } from '@renderer/api/queries';
import { idIn, useAddress } from '@renderer/kit/address';
import { Picker } from '@renderer/kit/inputs/Picker';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { formatPerPiece } from '../per-piece-cells';
import { ChosenComparison } from './ChosenComparison';
import './comparison.css';

const col = columnBuilder();
const columns = [
  col.text('partName', { below: 'operationName', width: 120 }),
  col.text('cheaper', { below: 'cheaperCost', width: 220 }),
  col.text('dearer', { below: 'dearerCost', width: 220 }),
  col.choice('verdict', verdicts, { width: 140 }),
  col.money('yearlySaving', { width: 120 }),
];

interface Chosen {
  operationId?: number;
  firstId?: number;
  secondId?: number;
}

function Offered({ onChoose }: { onChoose: (chosen: Chosen) => void }) {
  const t = useT();
  return (
    <Loaded query={useRead(comparisons.offered, {})}>
      {(offered) => {
        const rows = offered.map(({ sides: [first, second], yearlySaving, ...row }) => {
          const [cheaperCost, dearerCost] = [first, second].map(({ total, isListed }) =>
            [
              total !== null && t('comparison.aPiece', { cost: formatPerPiece(total) }),
              isListed && t('comparison.listed'),
            ]
              .filter(Boolean)
              .join(' · '),
          );
          const chosen = { operationId: row.operationId, firstId: first.productId, secondId: second.productId };
          return {
            ...row,
            chosen,
            cheaperCost,
            dearerCost,
            id: Object.values(chosen).join(),
            cheaper: productTitle(first),
            dearer: productTitle(second),
            yearlySaving: row.verdict === 'saving' ? yearlySaving?.amount : null,
          };
        });
        if (rows.length === 0)
          return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('comparison.empty')} />;
        return (
          <PagedTable
            columns={columns.map((column) => ({ ...column, title: t.field('comparison', column.key) }))}
            rows={rows}
            rowActions={({ chosen }) => [{ label: t('comparison.open'), run: () => onChoose(chosen) }]}
          />
        );
      }}
    </Loaded>
  );
}

export default function ComparisonPage() {
  const t = useT();
  const { params, change } = useAddress();
  const operationId = idIn(params, 'operationId');
  const choose = (chosen: Chosen) => change({ operationId: null, firstId: null, secondId: null, ...chosen });
  return (
    <Panel className="comparison">
      <div className="comparison-head">
        <Picker
          from={costLookups.operations}
          aria-label={t.field('comparison', 'operationId')}
          placeholder={t('comparison.chooseOperation')}
          value={operationId}
          onChange={(id) => choose({ operationId: Number(id) || undefined })}
        />
        {operationId && <Button onClick={() => choose({})}>{t('comparison.all')}</Button>}
      </div>
      {operationId ? <ChosenComparison key={operationId} operationId={operationId} /> : <Offered onChoose={choose} />}
    </Panel>
  );
}
