import { Checkbox } from 'antd';
import { useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { amountOf, unitPricesPerFen } from '@shared/core/unit-prices';
import { outsourcing, type DispatchRow } from '@shared/production/outsourcing';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatNumber, formatUnitPrice } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { SheetHeading } from '@renderer/kit/print/SheetHeading';
import { Facts } from '@renderer/kit/record/Facts';
import { useT } from '@renderer/state/i18n';
import './outsourcing.css';

type Note = Received<typeof outsourcing.note>;

/** In fen, if every piece comes back good. */
const fullAmount = ({ quantity, price }: DispatchRow) =>
  amountOf(quantity, Math.round((price ?? 0) * 100 * unitPricesPerFen));

function Lines({ lines, priced }: { lines: readonly DispatchRow[]; priced: boolean }) {
  const t = useT();
  const sum = (figure: (line: DispatchRow) => number) => lines.reduce((total, line) => total + figure(line), 0);
  return (
    <table>
      <thead>
        <tr>
          {(['orderCode', 'partName', 'drawingNumber', 'operation', 'promisedOn'] as const).map((name) => (
            <th key={name}>{t.field('outsource', name)}</th>
          ))}
          <th className="figure-cell">{t('field.quantity')}</th>
          {priced && <th className="figure-cell">{t('outsource.sheet.price')}</th>}
          {priced && <th className="figure-cell">{t('outsource.sheet.amount')}</th>}
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => (
          <tr key={line.id}>
            <td className="unbroken">{line.orderCode}</td>
            <td>
              {line.partName}
              <div>{line.material}</div>
            </td>
            <td>
              {line.drawingNumber}
              <div>{line.revision && t('outsource.sheet.revision', { revision: line.revision })}</div>
            </td>
            <td>{line.operation}</td>
            <td className="unbroken">{line.promisedOn}</td>
            <td className="figure-cell">{formatNumber(line.quantity)}</td>
            {priced && <td className="figure-cell">{formatUnitPrice(line.price ?? 0)}</td>}
            {priced && <td className="figure-cell">{formatMoney(fullAmount(line) / 100)}</td>}
          </tr>
        ))}
        <tr>
          <th colSpan={5}>{t('kit.totals')}</th>
          <th className="figure-cell">{formatNumber(sum(({ quantity }) => quantity))}</th>
          {priced && <td />}
          {priced && <th className="figure-cell">{formatMoney(sum(fullAmount) / 100)}</th>}
        </tr>
      </tbody>
    </table>
  );
}

const signers = ['issued', 'carrier', 'supplier'] as const;

function Sheet({ note, priced }: { note: Note; priced: boolean }) {
  const t = useT();
  const { code, hiddenLines } = note;
  const unvoided = note.lines.filter(({ state }) => state !== 'voided');
  const voided = unvoided.length === 0;
  return (
    <article className="dispatch-note">
      <SheetHeading code={code} label={t('outsource.sheet.qrCode')}>
        <div>{note.companyName}</div>
        <h2>{[t('outsource.field.code'), code, voided && t('lot.voided')].filter(Boolean).join(' · ')}</h2>
        <Facts
          facts={[
            [t('field.supplierName'), note.supplierName],
            [t('outsource.sheet.contact'), `${note.contact} ${note.phone}`.trim()],
            [t('outsource.sheet.address'), note.address],
            [t('outsource.field.sentAt'), note.sentAt.slice(0, 16)],
            [t('outsource.field.actorName'), note.actorName],
          ]}
          note={note.note}
        />
      </SheetHeading>
      <Lines lines={voided ? note.lines : unvoided} priced={priced} />
      {hiddenLines > 0 && <p>{t('outsource.sheet.hiddenLines', { count: hiddenLines })}</p>}
      <p>{t(priced ? 'outsource.sheet.quotePriced' : 'outsource.sheet.quote')}</p>
      <footer>
        {signers.map((signer) => (
          <div key={signer}>{t(`outsource.sheet.signed.${signer}`)}</div>
        ))}
      </footer>
    </article>
  );
}

/** The paper that goes with the pieces. A driver carries it, so it has prices only on request. */
export function DispatchNote({ id }: { id: number }) {
  const t = useT();
  const query = useRead(outsourcing.note, { id });
  const [priced, setPriced] = useState(false);
  const controls = query.data?.lines.every(({ price }) => price !== null) && (
    <Checkbox checked={priced} onChange={({ target }) => setPriced(target.checked)}>
      {t('outsource.sheet.withPrices')}
    </Checkbox>
  );
  return (
    <PrintDialog title={t('outsource.field.code')} controls={controls} disabled={!query.data}>
      <Loaded query={query}>{(note) => <Sheet note={note} priced={priced} />}</Loaded>
    </PrintDialog>
  );
}
