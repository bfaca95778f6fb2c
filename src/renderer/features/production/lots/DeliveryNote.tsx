import { Checkbox } from 'antd';
import { useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { deliveryNoteSheet } from '@shared/production/papers';
import { useRead } from '@renderer/api/queries';
import type { Action } from '@renderer/kit/actions/action';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { SheetHeading } from '@renderer/kit/print/SheetHeading';
import { Facts } from '@renderer/kit/record/Facts';
import { useT } from '@renderer/state/i18n';
import './delivery-note.css';

type Note = Received<typeof deliveryNoteSheet>;

const columns = ['line', 'partName', 'drawingNumber', 'revision', 'customerReference', 'lotCode', 'quantity'] as const;
const signers = ['shippedBy', 'carrier', 'receivedBy', 'receivedOn'] as const;

/** Browsers that cannot number pages leave this out. */
const pageNumbers = `@page { margin-bottom: 14mm; @bottom-right { content: counter(page) " / " counter(pages); font-size: 9pt } }`;

const sumOf = (lines: Note['lines']) => formatNumber(lines.reduce((sum, { quantity }) => sum + quantity, 0));

/** Each part's sum, where that says more than the lines and the total do. */
function PartTotals({ lines }: Pick<Note, 'lines'>) {
  const t = useT();
  const parts = [...Map.groupBy(lines, ({ partId }) => partId).values()];
  if (parts.length === 1 || parts.length === lines.length) return null;
  return parts.map((ofPart) => {
    const { partId, partName, drawingNumber, revision } = ofPart[0] ?? {};
    return (
      <tr key={partId}>
        <td colSpan={columns.length - 1}>
          {t('deliveryNote.partTotal', { part: [partName, drawingNumber, revision].join(' ').trim() })}
        </td>
        <td>{sumOf(ofPart)}</td>
      </tr>
    );
  });
}

function Sheet({ note, withNotes }: { note: Note; withNotes: boolean }) {
  const t = useT();
  const { companyName, deliveryNote, customer, lines } = note;
  return (
    <article className="delivery-note">
      <style>{pageNumbers}</style>
      <SheetHeading code={deliveryNote} label={deliveryNote}>
        <h2>{companyName}</h2>
        <h3>{t('deliveryNote.title')}</h3>
        <Facts
          facts={[
            [t('goods.field.customer'), customer],
            [t('deliveryNote.date'), note.shippedAt.slice(0, 10)],
          ]}
          note={withNotes ? note.notes.join('\n') : undefined}
        />
      </SheetHeading>
      <table>
        {/* The head is repeated on every page, so a loose page still says where it belongs. */}
        <thead>
          <tr>
            <td colSpan={columns.length}>
              {[`${t('deliveryNote.number')} ${deliveryNote}`, note.partial && t('deliveryNote.partial')]
                .filter(Boolean)
                .join(' · ')}
            </td>
          </tr>
          <tr>
            {columns.map((name) => (
              <th key={name}>{t(`deliveryNote.column.${name}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line, index) => (
            <tr key={line.lotCode}>
              <td>{index + 1}</td>
              <td>{line.partName}</td>
              <td>{line.drawingNumber}</td>
              <td>{line.revision}</td>
              <td>{line.customerReference}</td>
              <td>{line.lotCode}</td>
              <td>{formatNumber(line.quantity)}</td>
            </tr>
          ))}
          <PartTotals lines={lines} />
        </tbody>
        {/* One block, so that nobody signs a page without the total. */}
        <tbody className="delivery-end">
          <tr>
            <th colSpan={columns.length - 1}>{t('deliveryNote.total')}</th>
            <td>
              <strong>{sumOf(lines)}</strong>
            </td>
          </tr>
          <tr>
            <td colSpan={columns.length}>
              <div className="delivery-signatures">
                {signers.map((name) => (
                  <div key={name}>
                    {t(`deliveryNote.sign.${name}`)}
                    {name === 'shippedBy' && <div>{note.shippedBy.join(t('common.separator'))}</div>}
                  </div>
                ))}
              </div>
            </td>
          </tr>
        </tbody>
      </table>
    </article>
  );
}

export function DeliveryNoteDialog({ deliveryNote }: { deliveryNote: string }) {
  const t = useT();
  const query = useRead(deliveryNoteSheet, { deliveryNote }, { quiet: true });
  // A shipment's note may be meant for the shop alone.
  const [withNotes, setWithNotes] = useState(false);
  // After its last line is voided, the earlier answer must not be printed.
  const note = query.error ? undefined : query.data;
  return (
    <PrintDialog
      title={t('deliveryNote.title')}
      disabled={!note || query.isFetching}
      controls={
        !!note?.notes.length && (
          <Checkbox checked={withNotes} onChange={({ target }) => setWithNotes(target.checked)}>
            {t('deliveryNote.withNotes')}
          </Checkbox>
        )
      }
    >
      <Loaded query={{ data: note, error: query.error, refetch: query.refetch }}>
        {(loaded) => <Sheet note={loaded} withNotes={withNotes} />}
      </Loaded>
    </PrintDialog>
  );
}

export function useDeliveryNoteAction() {
  const t = useT();
  const { show } = usePage();
  return (deliveryNote: string): Action => ({
    label: t('deliveryNote.print'),
    permission: deliveryNoteSheet,
    run: () => show(<DeliveryNoteDialog deliveryNote={deliveryNote} />),
  });
}
