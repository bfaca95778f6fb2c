import { Flex } from 'antd';
import { columnBuilder } from '@shared/core/api/columns';
import { maxPageSize } from '@shared/core/api/list';
import type { ProductionOrderDetails } from '@shared/production/orders';
import { dispatchStates, outsourcing, type DispatchRow } from '@shared/production/outsourcing';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { formatMoney } from '@renderer/kit/format';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { dispatchCells, useHiddenMoney } from './cells';
import { useDispatchActions } from './dispatch-actions';

const col = columnBuilder<keyof DispatchRow>();
const columns = [
  col.text('code', { width: 118 }),
  col.text('supplierName', { width: 130, below: 'operation' }),
  col.choice('state', dispatchStates, { width: 96 }),
  col.time('sentAt', { width: 100 }),
  col.date('promisedOn', { width: 100 }),
  ...(['quantity', 'good', 'losses', 'piecesOut'] as const).map((key) => col.number(key, { width: 66 })),
  col.money('amount', { width: 90 }),
];

function Dispatches({ orderId, outsourced }: { orderId: number; outsourced: boolean }) {
  const t = useT();
  const { send, ofDispatch } = useDispatchActions();
  const hidden = useHiddenMoney();
  const query = useRead(outsourcing.all, { orderId, pageSize: maxPageSize });
  const ready = useRead(outsourcing.ready, { orderId }, { enabled: outsourced }).data?.rows ?? [];
  const rows = query.data?.rows ?? [];
  // An operation that was taken back from its supplier keeps its dispatches.
  if (!outsourced && rows.length === 0) return null;

  const cost = rows.reduce((sum, { amount }) => sum + (amount ?? 0), 0);
  const extra = (
    <Flex gap={16} align="center" wrap>
      {rows.some(({ amount }) => amount !== null) && <span>{t('outsource.cost', { amount: formatMoney(cost) })}</span>}
      {rows.length > 0 && (
        <PageLink to="outsourced" filters={{ view: 'returns', orderId }}>
          {t('outsource.view.returns')}
        </PageLink>
      )}
      <ActionButtons
        actions={ready.map((row) => ({
          ...send([row]),
          label: t('outsource.sendFor', { pieces: row.ready, operation: row.operation }),
        }))}
      />
    </Flex>
  );
  return (
    <Panel title={t('outsource.title')} extra={extra}>
      <Loaded query={query}>
        {() =>
          rows.length === 0 ? (
            <div className="muted">{t('outsource.empty.all')}</div>
          ) : (
            <DataTable<DispatchRow>
              columns={columns
                .filter(({ key }) => !hidden?.includes(key))
                .map((column) => Object.assign({ title: t.field('outsource', column.key) }, column))}
              rows={rows}
              cells={dispatchCells}
              rowActions={ofDispatch}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}

/** An order's dispatches, what they have cost, and what can be sent next. Only an order with outsourced work has it. */
export function OrderDispatches({ order: { id, own, steps } }: { order: ProductionOrderDetails }) {
  const allowed = useCan()(outsourcing.all.permission);
  return allowed && own && <Dispatches orderId={id} outsourced={steps.some(({ supplierName }) => supplierName)} />;
}
