import { Alert } from 'antd';
import { bookingKinds } from '@shared/production/flow';
import type { BookingRow } from '@shared/production/lot-rows';
import { consumableDays, toolEndings, trace, type LotTrace as Traced } from '@shared/tooling/trace';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { MovementLink, ToolLink } from '@renderer/features/crib/ledger/drawer-links';
import { bookingCells, lotCells } from '@renderer/features/production/lots/cells';
import { useDeliveryNoteAction } from '@renderer/features/production/lots/DeliveryNote';
import { useLotActions } from '@renderer/features/production/lots/lot-actions';
import { DispatchTraceLink } from '@renderer/features/production/outsourcing/cells';
import { TracedChecks } from './TracedChecks';
import { TraceTable } from './TraceTable';

const figures = ['reported', 'awaiting', 'rework', 'rejected', 'toStock', 'inStock', 'shipped'] as const;

function Heading({ lot, shipments }: Traced) {
  const t = useT();
  const { holdOrRelease } = useLotActions();
  const { lotCode, partName, drawingNumber, customer, locations, held, holdReason, reported } = lot;
  const holding = { ...holdOrRelease(lot), label: t(held ? 'goods.releaseThis' : 'goods.holdThis') };
  const facts = [
    customer && t('trace.orderedBy', { customer }),
    locations && t('trace.stockedAt', { locations }),
  ].filter(Boolean);
  const recipients = [...Map.groupBy(shipments, (shipment) => shipment.customer)]
    .map(([name, lines]) => `${name} × ${formatNumber(lines.reduce((sum, { quantity }) => sum + quantity, 0))}`)
    .join(t('common.separator'));
  return (
    <Panel
      title={
        <>
          {`${lotCode} · ${partName} ${drawingNumber} · `}
          {lotCells.orderCode(lot)}
        </>
      }
      extra={<ActionButtons actions={[reported > 0 && holding]} />}
    >
      <div className="trace-lot">
        {held && <Alert type="error" showIcon title={t('goods.heldFor', { reason: holdReason })} />}
        {reported === 0 && <Alert type="warning" showIcon title={t('trace.voidedLot')} />}
        <dl className="trace-figures">
          {figures.map((name) => (
            <div key={name}>
              <dt className="muted">{t(name === 'rework' ? 'quality.inRework' : `lot.field.${name}`)}</dt>
              <dd>{formatNumber(lot[name])}</dd>
            </div>
          ))}
        </dl>
        {reported > 0 && (
          <strong>{recipients ? t('trace.shippedTo', { recipients }) : t('find.fact.notShipped')}</strong>
        )}
        {facts.length > 0 && <div className="muted">{facts.join(' · ')}</div>}
      </div>
    </Panel>
  );
}

function WorkAndTools({ work, tools }: Traced) {
  const t = useT();
  const outsourced = work.some(({ dispatchCode }) => dispatchCode);
  return (
    <>
      <TraceTable<Traced['work'][number]>
        title={t('trace.work')}
        rows={work}
        columns={(col) => [
          col.text('operation', { width: outsourced ? 230 : 170 }),
          col.text('machineName'),
          col.text('operatorName', { width: 100 }),
          col.text('dispatchCode', { width: 118, sparse: true }),
          col.text('materialBatch'),
          col.time('startAt'),
          col.time('endAt'),
          col.number('good', { width: 72 }),
          col.number('scrap', { width: 72 }),
        ]}
        cells={{
          dispatchCode: ({ dispatchCode }) =>
            dispatchCode ? <DispatchTraceLink code={dispatchCode} /> : <span className="muted">-</span>,
          operation: ({ operation, own, dispatchCode }) => (
            <span title={operation}>
              {operation}
              {dispatchCode && (
                <span className="lot-mark">
                  <ColourTag colour="purple">{t('outsource.tag')}</ColourTag>
                </span>
              )}
              {own && (
                <span className="lot-mark">
                  <ColourTag colour="blue">{t('trace.own')}</ColourTag>
                </span>
              )}
            </span>
          ),
        }}
        rule={[work.length > 1 && t('trace.workRule'), outsourced && t('trace.supplierRule')].filter(Boolean).join(' ')}
      />
      <TraceTable<Traced['tools'][number]>
        title={t('trace.tools')}
        rows={tools}
        columns={(col) => [
          col.text('machineName', { width: 120 }),
          col.text('productName', { width: 140 }),
          col.text('specification', { width: 160, below: 'brandName' }),
          col.number('quantity', { width: 64 }),
          col.text('holderName', { width: 90 }),
          col.time('takenAt', { width: 160 }),
          col.time('until', { width: 160 }),
          col.choice('ending', toolEndings, { width: 90 }),
        ]}
        cells={{
          specification: ({ specification, codes }) => (
            <>
              <span title={specification}>{specification}</span>
              <div className="trace-codes">
                {codes.map((code) => (
                  <ToolLink key={code} code={code} />
                ))}
              </div>
            </>
          ),
          takenAt: ({ movementId, takenAt }) => <MovementLink id={movementId}>{takenAt}</MovementLink>,
        }}
        none={t('trace.noTools')}
        rule={t('trace.toolRule', { days: consumableDays })}
      />
    </>
  );
}

function InspectionsAndShipments({ inspections, shipments }: Traced) {
  const t = useT();
  const printNote = useDeliveryNoteAction();
  return (
    <>
      <TraceTable<BookingRow>
        title={t('trace.inspections')}
        rows={inspections}
        columns={(col) => [
          col.time('bookedAt'),
          col.choice('kind', bookingKinds, { width: 90 }),
          ...(['quantity', 'accepted', 'rework', 'rejected'] as const).map((name) => col.number(name, { width: 72 })),
          col.text('defects', { width: 200 }),
          col.text('actorName', { width: 90 }),
          col.text('note', { width: 160 }),
        ]}
        cells={bookingCells}
        none={t('trace.noInspections')}
      />
      <TraceTable<BookingRow>
        title={t('trace.recipients')}
        rows={shipments}
        columns={(col) => [
          col.text('customer', { width: 220 }),
          col.text('deliveryNote'),
          col.number('quantity'),
          col.time('bookedAt'),
          col.text('actorName'),
          col.text('note', { width: 200 }),
        ]}
        cells={bookingCells}
        rowActions={({ voided, deliveryNote }) => [!voided && printNote(deliveryNote)]}
        none={t('trace.noRecipients')}
      />
    </>
  );
}

export const LotTrace = ({ code }: { code: string }) => (
  <Loaded query={useRead(trace.lot, { lot: code }, { quiet: true })}>
    {(traced) => (
      <>
        <Heading {...traced} />
        {traced.lot.reported > 0 && (
          <>
            <WorkAndTools {...traced} />
            {traced.checks.length > 0 && <TracedChecks checks={traced.checks} />}
            <InspectionsAndShipments {...traced} />
          </>
        )}
      </>
    )}
  </Loaded>
);
