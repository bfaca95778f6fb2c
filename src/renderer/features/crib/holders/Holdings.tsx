import { Space } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import { maxPageSize } from '@shared/core/api/list';
import { counter } from '@shared/crib/counter';
import { storage } from '@shared/crib/storage';
import { tools, type Holding } from '@shared/crib/tools';
import type { PileRow } from '@shared/stock/piles';
import { toolConditions } from '@shared/stock/tool-flow';
import { personHeading } from '@shared/system/people';
import { minute } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { Cell } from '@renderer/kit/list/Cell';
import { DataTable } from '@renderer/kit/list/DataTable';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { CalibrationTag } from '@renderer/features/stock/gauges/CalibrationTag';
import { ToolLink } from '../ledger/drawer-links';
import { useHoldingActions } from '../loans/holding-actions';
import { OverdueTag } from '../loans/OverdueTag';
import { useParkedActions } from '../loans/parked-actions';

/** A holding, or a parked pile. */
type Row = PileRow & { dueAt?: string; machineId?: number | null; machineName?: string | null };

const isInUse = (row: Row): row is Row & Holding => row.status === 'inUse';
const piecesIn = (rows: readonly Row[]) => rows.reduce((total, { quantity }) => total + quantity, 0);

/** From the two lists. One's own tools come from the counter's routes, which need no right to a list. */
function useHeld(holderId: number) {
  const can = useCan();
  const isSelf = useAccount().user.userId === holderId;
  const [asksMine, asksCounter] = [isSelf && can(tools.mine), isSelf && can(counter.held)];
  const [listsHeld, listsParked] = [!asksMine && can(tools.holdings), !asksCounter && can(storage.list)];
  const all = { holderId, pageSize: maxPageSize };
  const read = (enabled: boolean) => ({ enabled, quiet: true, poll: minute });
  const held = useRead(tools.holdings, all, read(listsHeld));
  const mine = useRead(tools.mine, {}, read(asksMine));
  const parked = useRead(storage.list, { ...all, storage: 'personal' }, read(listsParked));
  const atCounter = useRead(counter.held, { userId: holderId }, read(asksCounter));

  const sources = [
    listsHeld && { query: held, rows: held.data?.rows },
    asksMine && { query: mine, rows: mine.data },
    listsParked && { query: parked, rows: parked.data?.rows },
    asksCounter && {
      query: atCounter,
      rows: atCounter.data?.parked.filter((pile) => pile.status === 'personalStorage'),
    },
  ].filter((source) => source !== false);
  if (sources.length === 0) return undefined;
  return {
    data: sources.every(({ rows }) => rows) ? sources.flatMap(({ rows }): Row[] => rows ?? []) : undefined,
    error: sources.find(({ query }) => query.error)?.query.error ?? null,
    refetch: () => Promise.all(sources.map(({ query }) => query.refetch())),
  };
}

function State({ row }: { row: Row }) {
  const t = useT();
  const tag = () => {
    if (row.claimed) return <ColourTag colour="orange">{t('tool.claimed')}</ColourTag>;
    if (!isInUse(row)) return <ColourTag colour="geekblue">{t('tool.holder.parked')}</ColourTag>;
    if (row.overdue) return <OverdueTag of={row} />;
    if (row.lent) return <ColourTag colour="cyan">{t('tool.holder.lent')}</ColourTag>;
    return <ColourTag colour="blue">{t('tool.status.inUse')}</ColourTag>;
  };
  return (
    <>
      {tag()} <CalibrationTag of={row} />
    </>
  );
}

const col = columnBuilder<string>();

function Table({ rows }: { rows: readonly Row[] }) {
  const t = useT();
  const [holdingActions, parkedActions] = [useHoldingActions(), useParkedActions()];
  const Rows = rows.length > 10 ? PagedTable : DataTable;
  const where = col.text('placeName', { width: 120, sparse: true });
  const columns = [
    { ...col.text('productName', { width: 250 }), title: t('field.productName') },
    { ...col.number('quantity', { width: 60 }), title: t('field.quantity') },
    { ...col.text('status', { width: 110 }), title: t('field.status') },
    { ...where, title: t('tool.holder.where') },
    { ...col.time('since', { width: 135 }), title: t('field.since') },
    { ...col.time('dueAt', { width: 135, sparse: true }), title: t('tool.field.dueAt') },
  ];
  // What is due first leads, so whatever is overdue is on top. Parked tools are never due.
  const sorted = rows
    .map((row) => (isInUse(row) ? { ...row, since: row.takenAt, placeName: row.machineName ?? '' } : row))
    .toSorted((a, b) => (a.dueAt ?? '9').localeCompare(b.dueAt ?? '9') || a.id - b.id);
  return (
    <Rows<Row>
      columns={columns}
      rows={sorted}
      cells={{
        productName: (row) => (
          <>
            <RecordLink kind="product" id={row.productId}>
              <span title={productTitle(row)}>{productTitle(row)}</span>
            </RecordLink>{' '}
            {row.condition !== 'new' && <StatusTag choices={toolConditions} value={row.condition} />}
            {row.code && (
              <small className="cell-below">
                <ToolLink code={row.code} />
              </small>
            )}
          </>
        ),
        placeName: (row) => (
          <RecordLink kind="machine" id={row.machineId}>
            <Cell column={where} value={row.placeName} />
          </RecordLink>
        ),
        status: (row) => <State row={row} />,
        since: ({ since }) => since.slice(0, 16),
        dueAt: ({ dueAt }) => dueAt?.slice(0, 16) ?? <span className="muted">-</span>,
      }}
      rowActions={(row) => (isInUse(row) ? holdingActions(row) : parkedActions.ofRow(row))}
    />
  );
}

/** All that a person has: in use, on loan, and parked for themselves. */
export function Holdings({ id: holderId }: { id: number }) {
  const t = useT();
  const query = useHeld(holderId);
  const inScope = useRead(personHeading, { id: holderId }, { quiet: true }).data?.toolsInScope;
  if (!query) return null;
  const rows = query.data ?? [];
  const inUse = rows.filter(isInUse);
  const overdue = inUse.reduce((total, { overduePieces }) => total + overduePieces, 0);
  const parked = rows.filter((row) => !isInUse(row));
  const counts = [
    { name: 'inUse', pieces: piecesIn(inUse), to: 'holdings', filters: { holderId } },
    { name: 'overdue', pieces: overdue, to: 'holdings', filters: { holderId, overdue: true } },
    { name: 'parked', pieces: piecesIn(parked), to: 'storage', filters: { holderId, storage: 'personal' } },
  ] as const;
  const summary = counts
    .filter(({ pieces }) => pieces > 0)
    .map(({ name, to, filters, pieces }) => (
      <PageLink key={name} to={to} filters={filters}>
        {t(`tool.holder.count.${name}`, { count: formatNumber(pieces) })}
      </PageLink>
    ));
  return (
    <Panel title={t('tool.holder.now')} extra={<Space size={16}>{summary}</Space>}>
      <Loaded query={query}>
        {() =>
          rows.length > 0 ? (
            <Table rows={rows} />
          ) : (
            <p className="record-empty muted">{t(inScope ? 'tool.holder.none' : 'tool.holder.outOfScope')}</p>
          )
        }
      </Loaded>
    </Panel>
  );
}
