import { ScanOutlined } from '@ant-design/icons';
import { Button, Empty, Input, Space, type InputRef } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import type { BookingRow, LotRow } from '@shared/production/lot-rows';
import { mostFound, trace } from '@shared/tooling/trace';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { useAddress } from '@renderer/kit/address';
import { ignoreComposingEnter } from '@renderer/kit/form/use-route-form';
import { useOpenScan } from '@renderer/kit/found';
import { useScanField } from '@renderer/kit/inputs/scan-fields';
import { useScanner } from '@renderer/kit/inputs/use-scanner';
import { Loaded } from '@renderer/kit/Loaded';
import { usePageLocation } from '@renderer/kit/page-context';
import { addressOf } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { SaveViewButton } from '@renderer/kit/saved-views/SaveViewButton';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { bookingCells, DeliveryLink, lotCells } from '@renderer/features/production/lots/cells';
import { useDeliveryNoteAction } from '@renderer/features/production/lots/DeliveryNote';
import { DispatchTraceLink } from '@renderer/features/production/outsourcing/cells';
import { DispatchTrace } from './DispatchTrace';
import { LotTrace } from './LotTrace';
import { TraceTable } from './TraceTable';

/** A delivery note's lines, and under them the trace of one of its lots. */
function DeliveryTrace({ deliveryNote }: { deliveryNote: string }) {
  const t = useT();
  const { params, change } = useAddress();
  const printNote = useDeliveryNoteAction();
  return (
    <Loaded query={useRead(trace.delivery, { deliveryNote }, { quiet: true })}>
      {(lines) => {
        const chosen = lines.find(({ lotCode }) => lotCode === params.get('shown'));
        const shown = (chosen ?? lines.find(({ voided }) => !voided) ?? lines[0])?.lotCode;
        return (
          <>
            <TraceTable<BookingRow>
              title={t('trace.delivery', { deliveryNote })}
              extra={<ActionButtons actions={[lines.some(({ voided }) => !voided) && printNote(deliveryNote)]} />}
              rows={lines}
              columns={(col) => [
                col.text('lotCode'),
                col.text('partName', { width: 160 }),
                col.number('quantity'),
                col.text('customer', { width: 180 }),
                col.text('orderCode'),
                col.time('bookedAt'),
              ]}
              cells={bookingCells}
              rowActions={({ lotCode }) => [
                lines.length > 1 && {
                  label: t(lotCode === shown ? 'trace.shownBelow' : 'trace.showBelow'),
                  disabled: lotCode === shown,
                  run: () => change({ shown: lotCode }, { replace: true }),
                },
              ]}
            />
            {shown && <LotTrace key={shown} code={shown} />}
          </>
        );
      }}
    </Loaded>
  );
}

type Found = Received<typeof trace.find>;

const Notice = ({ text }: { text: string }) => (
  <Panel>
    <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={text} />
  </Panel>
);

function Matches({ keyword, exact, lots, deliveries, dispatches }: Found & { keyword: string }) {
  const t = useT();
  const [[lot], [delivery], [dispatch]] = [lots, deliveries, dispatches];
  const isCertain = exact && lots.length + deliveries.length + dispatches.length === 1;
  const cutOff = (rows: unknown[]) => (rows.length < mostFound ? undefined : t('trace.newest', { most: mostFound }));
  if (isCertain && lot) return <LotTrace code={lot.lotCode} />;
  if (isCertain && delivery) return <DeliveryTrace deliveryNote={delivery.deliveryNote} />;
  if (isCertain && dispatch) return <DispatchTrace code={dispatch.dispatchCode} />;
  if (!lot && !delivery && !dispatch) return <Notice text={t('trace.noMatch', { keyword })} />;
  return (
    <>
      {lot && (
        <TraceTable<LotRow>
          title={t('trace.lotsFound', { keyword })}
          rows={lots}
          columns={(col) => [
            col.text('lotCode'),
            col.text('partName'),
            col.text('orderCode'),
            col.text('customer'),
            col.number('reported'),
            col.number('shipped'),
            col.time('madeAt'),
          ]}
          cells={lotCells}
          rule={cutOff(lots)}
        />
      )}
      {delivery && (
        <TraceTable<Found['deliveries'][number]>
          title={t('trace.deliveriesFound', { keyword })}
          rows={deliveries}
          rowKey="deliveryNote"
          columns={(col) => [col.text('deliveryNote'), col.text('customer'), col.time('bookedAt')]}
          cells={{ deliveryNote: ({ deliveryNote }) => <DeliveryLink deliveryNote={deliveryNote} /> }}
          rule={cutOff(deliveries)}
        />
      )}
      {dispatch && (
        <TraceTable<Found['dispatches'][number]>
          title={t('trace.dispatchesFound', { keyword })}
          rows={dispatches}
          rowKey="dispatchCode"
          columns={(col) => [col.text('dispatchCode'), col.text('supplierName'), col.time('sentAt')]}
          cells={{ dispatchCode: ({ dispatchCode }) => <DispatchTraceLink code={dispatchCode} /> }}
          rule={cutOff(dispatches)}
        />
      )}
    </>
  );
}

const Search = ({ keyword }: { keyword: string }) => (
  <Loaded query={useRead(trace.find, { keyword }, { quiet: true })}>
    {(found) => <Matches keyword={keyword} {...found} />}
  </Loaded>
);

/** It empties after each search and keeps the focus, so that one scan can follow another. */
function ScanField({ visit }: { visit: string }) {
  const t = useT();
  const navigate = useNavigate();
  const showing = useShowing();
  const field = useRef<InputRef>(null);
  const [typed, setTyped] = useState('');

  useEffect(() => {
    const input = field.current?.input;
    if (visit && showing && !input?.closest('.page')?.querySelector('[role=dialog]')) input?.focus();
  }, [showing, visit]);

  const scanner = useScanner();
  const openScan = useOpenScan();
  // The text goes into the address, which is no place for a badge number.
  const search = (keyword: string) =>
    openScan(keyword, (kinds) => {
      if (kinds.includes('person')) return false;
      void navigate(addressOf('trace', { keyword }));
      return true;
    });
  useScanField(field, search);

  function take(text: string) {
    if (text) void search(text);
    setTyped('');
  }

  return (
    <form
      role="search"
      className="panel trace-form"
      onSubmit={(event) => {
        event.preventDefault();
        const scanned = scanner.finish(typed);
        take(scanner.pace() === 'scanner' ? scanned : typed.trim());
      }}
    >
      <Space.Compact block className="trace-search">
        <Input
          ref={field}
          data-reads-scans
          prefix={<ScanOutlined aria-hidden />}
          placeholder={t('trace.scan')}
          aria-label={t('trace.scan')}
          autoComplete="off"
          maxLength={100}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => scanner.struck(event) === 'composing' && ignoreComposingEnter(event)}
          onCompositionEnd={({ currentTarget }) =>
            scanner.wasEntered() && scanner.pace() === 'scanner' && take(scanner.finish(currentTarget.value))
          }
        />
        <Button type="primary" htmlType="submit">
          {t('trace.go')}
        </Button>
      </Space.Compact>
      <SaveViewButton />
    </form>
  );
}

/** Opens at `?lot=`, `?deliveryNote=` or `?dispatch=`, or at `?keyword=` for a text that may be any of them. */
export default function TracePage() {
  const t = useT();
  const { search, key: visit } = usePageLocation();
  const asked = new URLSearchParams(search);
  const [lot, deliveryNote, dispatch, keyword] = ['lot', 'deliveryNote', 'dispatch', 'keyword'].map((name) =>
    asked.get(name)?.trim(),
  );

  function result() {
    if (lot) return <LotTrace key={lot} code={lot} />;
    if (deliveryNote) return <DeliveryTrace key={deliveryNote} deliveryNote={deliveryNote} />;
    if (dispatch) return <DispatchTrace key={dispatch} code={dispatch} />;
    return keyword ? <Search key={keyword} keyword={keyword} /> : <Notice text={t('trace.empty')} />;
  }

  return (
    <>
      <ScanField visit={visit} />
      {result()}
    </>
  );
}
