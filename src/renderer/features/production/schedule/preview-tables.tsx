// A preview's orders, moves and notes, on the screen and on paper.
import type { ReactNode } from 'react';
import { columnBuilder } from '@shared/core/api/columns';
import type { KeysUnder, Translate } from '@shared/core/i18n/messages';
import { priorities } from '@shared/production/flow';
import type { SchedulePreview } from '@shared/production/schedule';
import { formatNumber } from '@renderer/kit/format';
import { DataTable } from '@renderer/kit/list/DataTable';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { orderCell } from '../plans/cells';
import { shortSpan } from '../plans/wall-time';
import type { PreviewedOrder } from './answer';

type Move = SchedulePreview['moves'][number];
type Note = SchedulePreview['notes'][number];
type ColumnName = KeysUnder<'schedulePreview.column'>;

interface Section<Row> {
  name: 'orders' | 'moves' | 'notes';
  rows: readonly Row[];
  columns: readonly (false | [name: ColumnName, width: number, cell: (row: Row) => ReactNode])[];
}

const none = <span className="muted">-</span>;

const orderName = (row: Pick<Move, 'orderId' | 'orderCode'>, t: Translate) =>
  row.orderId ? orderCell(row) : <b>{t('schedulePreview.newOrder')}</b>;

function finishCell({ at, daysLate: days }: PreviewedOrder['after'], t: Translate) {
  if (!at) return none;
  return (
    <>
      {at.slice(0, 16)} {days > 0 && <ColourTag colour="red">{t('productionOrder.daysLate', { days })}</ColourTag>}
    </>
  );
}

const ordersOf = ({ orders }: SchedulePreview, t: Translate): Section<PreviewedOrder> => ({
  name: 'orders',
  // Of one order that had no finish before, the answer has said it all.
  rows: orders.length === 1 && orders[0]?.asked && !orders[0].before ? [] : orders,
  columns: [
    ['order', 140, (order) => orderName(order, t)],
    [
      'part',
      220,
      ({ partName, quantity, priority }) => (
        <span title={partName}>
          {priority !== 'normal' && <StatusTag choices={priorities} value={priority} />}{' '}
          {`${partName} × ${formatNumber(quantity)}`}
        </span>
      ),
    ],
    orders.some(({ customer }) => customer) && [
      'customer',
      110,
      ({ customer }) => <span title={customer}>{customer || none}</span>,
    ],
    ['dueDate', 104, ({ dueDate }) => dueDate ?? none],
    orders.some(({ before }) => before) && [
      'before',
      220,
      ({ before }) =>
        before ? finishCell(before, t) : <span className="muted">{t('productionOrder.stage.unplanned')}</span>,
    ],
    ['after', 220, ({ after }) => finishCell(after, t)],
  ],
});

/** The quantity is worth a word only where it changes. */
function placeCell(place: NonNullable<Move['from']>, withQuantity: boolean) {
  const where = place.machineName || place.supplierName;
  return (
    <>
      {shortSpan(place)}
      <small className="cell-below muted" title={where}>
        {withQuantity ? `${where} × ${formatNumber(place.quantity)}` : where}
      </small>
    </>
  );
}

const isResized = ({ from, quantity }: Move) => !!from && from.quantity !== quantity;

const movesOf = ({ moves }: SchedulePreview, t: Translate): Section<Move> => ({
  name: 'moves',
  rows: moves,
  columns: [
    ['order', 140, (move) => orderName(move, t)],
    [
      'operation',
      170,
      ({ operation, partName, quantity, basis }) => (
        <>
          <span title={operation}>{operation}</span>{' '}
          {(basis === 'assumed' || basis === 'lastRun') && (
            <ColourTag colour="gold">{t(`schedulePreview.basis.${basis}`)}</ColourTag>
          )}
          <small className="cell-below muted" title={partName}>{`${partName} × ${formatNumber(quantity)}`}</small>
        </>
      ),
    ],
    moves.some(({ from }) => from) && [
      'from',
      200,
      (move) =>
        move.from ? (
          placeCell(move.from, isResized(move))
        ) : move.machineId ? (
          <span className="muted">{t('schedulePreview.newPlan')}</span>
        ) : (
          none
        ),
    ],
    ['to', 200, (move) => placeCell(move, isResized(move))],
    [
      'waitsFor',
      300,
      ({ waitsFor, missingTools }) => (
        <span className="preview-text" data-trouble={!!missingTools}>
          {waitsFor || none}
        </span>
      ),
    ],
  ],
});

const notesOf = ({ notes }: SchedulePreview, t: Translate): Section<Note> => ({
  name: 'notes',
  rows: notes,
  columns: [
    ['order', 140, (note) => orderName(note, t)],
    [
      'part',
      170,
      ({ partName }) => (
        <PageLink to="parts" filters={{ name: partName }}>
          {partName}
        </PageLink>
      ),
    ],
    [
      'note',
      700,
      ({ kind, text }) => (
        <span className="preview-text" data-trouble={kind === 'blocked'}>
          {text}
        </span>
      ),
    ],
  ],
});

const col = columnBuilder<ColumnName>();
const mostUnpaged = 10;

function Table<Row>({ section: { name, rows, columns }, onPaper }: { section: Section<Row>; onPaper?: boolean }) {
  const t = useT();
  if (rows.length === 0) return null;
  const shown = columns.filter((column) => !!column);
  const titleOf = (key: ColumnName) => t(`schedulePreview.column.${key}`);
  const title = `${t(`schedulePreview.section.${name}`)} (${formatNumber(rows.length)})`;
  const OnScreen = rows.length > mostUnpaged ? PagedTable : DataTable;
  return (
    <section className="preview-section" data-section={name} aria-label={title}>
      <h3>{title}</h3>
      {onPaper ? (
        <table>
          <thead>
            <tr>
              {shown.map(([key]) => (
                <th key={key}>{titleOf(key)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {shown.map(([key, , cell]) => (
                  <td key={key}>{cell(row)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <OnScreen<{ id: number; row: Row }>
          rows={rows.map((row, id) => ({ id, row }))}
          columns={shown.map(([key, width]) => Object.assign(col.text(key, { width }), { title: titleOf(key) }))}
          cells={Object.fromEntries(shown.map(([key, , cell]) => [key, ({ row }: { row: Row }) => cell(row)]))}
        />
      )}
    </section>
  );
}

export function PreviewTables({ preview, onPaper }: { preview: SchedulePreview; onPaper?: boolean }) {
  const t = useT();
  return (
    <>
      <Table section={ordersOf(preview, t)} onPaper={onPaper} />
      <Table section={movesOf(preview, t)} onPaper={onPaper} />
      <Table section={notesOf(preview, t)} onPaper={onPaper} />
    </>
  );
}
