// Returns to a supplier, and the note that goes with them.
import { Checkbox, Radio } from 'antd';
import { useState } from 'react';
import { deliveries, type DeliveredPile } from '@shared/stock/deliveries';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { PileQuantities } from '../ledger/piles';
import { useBackdateField } from '../ledger/posting';
import { WithFreshData } from './WithFreshData';
import '@renderer/kit/print/dispatch-note.css';

const headings = ['productName', 'specification', 'materialCode', 'batch', 'purchaseOrderCode', 'quantity'];

const entry = (label: string, value?: string | number) => (
  <div>
    <dt>{label}</dt>
    <dd>{value}</dd>
  </div>
);

export function ReturnNoteDialog({ movementId }: { movementId: number }) {
  const t = useT();
  const query = useRead(deliveries.returnNote, { movementId }, { quiet: true });
  return (
    <PrintDialog title={t('receipt.note.title')} disabled={!query.data}>
      <Loaded query={query}>
        {({ sheets, reason, senderName, sentAt }) =>
          sheets.map(({ number, supplierName, lines }) => (
            <article key={`${number} ${supplierName}`} className="dispatch-note">
              <h2>{t('receipt.note.title')}</h2>
              <dl>
                {entry(t('field.supplierName'), supplierName)}
                {entry(t('receipt.note.number'), number)}
                {entry(t('receipt.note.sender'), senderName)}
                {entry(t('receipt.note.sentAt'), sentAt)}
                {entry(t('field.reason'), reason)}
              </dl>
              <table>
                <thead>
                  <tr>
                    {headings.map((name) => (
                      <th key={name}>{t.field('receipt', name)}</th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {lines.map((line) => (
                    <tr key={line.key}>
                      <td>{line.productName}</td>
                      <td>
                        {`${line.specification} ${line.brandName}`}
                        <div>{line.codes.join(', ')}</div>
                      </td>
                      <td>{line.materialCode}</td>
                      <td>{line.batches.join(', ')}</td>
                      <td>
                        {line.purchaseOrderCode}
                        {line.awaitsReplacement !== null && (
                          <div>{t(line.awaitsReplacement ? 'receipt.note.replace' : 'receipt.note.noReplacement')}</div>
                        )}
                      </td>
                      <td className="pieces">{line.quantity}</td>
                    </tr>
                  ))}
                  <tr>
                    <th colSpan={headings.length - 1}>{t('kit.totals')}</th>
                    <td className="pieces">{lines.reduce((total, { quantity }) => total + quantity, 0)}</td>
                  </tr>
                </tbody>
              </table>
              <dl className="signatures">
                {entry(t('receipt.note.handedOver'))}
                {entry(t('receipt.note.acceptedBy'))}
              </dl>
            </article>
          ))
        }
      </Loaded>
    </PrintDialog>
  );
}

type Row = PileRow & Partial<DeliveredPile>;

/** With `mustChoose`, no quantity is offered, and the rows that get none stay. */
function SendBackForm({
  rows,
  mustChoose = false,
  lead,
}: {
  rows: readonly Row[];
  mustChoose?: boolean;
  lead?: string;
}) {
  const t = useT();
  const { show } = usePage();
  const backdate = useBackdateField(t('stores.lateHint'));
  const isOrdered = rows.some(({ purchaseOrderCode }) => purchaseOrderCode);
  const [prints, setPrints] = useState(isOrdered);
  const printing = (
    <Checkbox checked={prints} onChange={({ target }) => setPrints(target.checked)}>
      {t('receipt.note.printNext')}
    </Checkbox>
  );
  const outcomes = [
    { value: true, label: t('receipt.awaitReplacement') },
    { value: false, label: t('receipt.closeShort') },
  ];
  const origins = rows.map(({ receivedAt, supplierName, purchaseOrderCode }) =>
    [receivedAt?.slice(0, 10), supplierName, purchaseOrderCode].filter(Boolean).join(' · '),
  );
  const piles = rows.map((row) =>
    Object.assign(pileOf(row), { receiptId: row.receiptId }, mustChoose && { quantity: undefined }),
  );
  return (
    <DialogForm
      compact
      route={stores.sendBack}
      title={t('stores.sendBackTitle')}
      okText={t('action.sendBack')}
      lead={lead}
      initial={{ piles, awaitsReplacement: isOrdered }}
      toInput={(values) => (mustChoose ? { ...values, piles: values.piles?.filter((pile) => pile.quantity) } : values)}
      fields={(field, values) => [
        field.custom('piles', <PileQuantities rows={rows} notes={origins} optional={mustChoose} />, { label: '' }),
        rows.some((row, index) => row.purchaseOrderCode && values.piles?.[index]?.quantity) &&
          field.custom('awaitsReplacement', <Radio.Group vertical options={outcomes} />),
        field.note('reason', { hint: printing }),
        backdate(field),
      ]}
      success={({ tools }) => t('stores.sentBack', { count: tools.length })}
      onDone={({ movementId }) => prints && show(<ReturnNoteDialog movementId={movementId} />)}
    />
  );
}

const pileKey = ({ productId, status, place, placeId, condition, code }: PileRow) =>
  [productId, status, place, placeId, condition, code].join();

/** Sends unused tools or wrong items back. It asks for their delivery only where that decides the supplier or the order. */
export function SendBackDialog({ piles }: { piles: readonly PileRow[] }) {
  const t = useT();
  const input = { pileIds: piles.map(({ id }) => id) };
  return (
    <WithFreshData title={t('stores.sendBackTitle')} route={deliveries.returnable} input={input}>
      {(_, parts) => {
        const byPile = Map.groupBy(parts, pileKey);
        const origin = ({ supplierName, purchaseOrderCode }: Row) => `${supplierName} ${purchaseOrderCode}`;
        const isMixed = [...byPile.values()].some((own) => new Set(own.map(origin)).size > 1);
        if (isMixed) return <SendBackForm rows={parts} mustChoose lead={t('receipt.whichDelivery')} />;
        const rows = piles.map((pile) => {
          const { supplierName, purchaseOrderCode } = byPile.get(pileKey(pile))?.[0] ?? {};
          return purchaseOrderCode ? Object.assign({ supplierName, purchaseOrderCode }, pile) : pile;
        });
        return <SendBackForm rows={rows} />;
      }}
    </WithFreshData>
  );
}

/** Sends back what is left of one receipt, wherever it lies by now. */
export const SendBackReceiptDialog = ({ receiptId }: { receiptId: number }) => (
  <WithFreshData title={useT()('stores.sendBackTitle')} route={deliveries.returnable} input={{ receiptId }}>
    {(_, rows) => <SendBackForm rows={rows} mustChoose />}
  </WithFreshData>
);
