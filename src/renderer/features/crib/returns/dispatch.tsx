import { suppliers } from '@shared/catalogue/suppliers';
import { regrinding } from '@shared/crib/regrinding';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { PileQuantities } from '@renderer/features/stock/ledger/piles';
import { useBackdateField } from '@renderer/features/stock/ledger/posting';
import '@renderer/kit/print/dispatch-note.css';

const headings = ['productName', 'specification', 'brandName', 'materialCode', 'codes', 'quantity'];

/** The paper that travels with the tools, and that the grinder signs. */
export function DispatchNoteDialog({ id }: { id: number }) {
  const t = useT();
  const query = useRead(regrinding.dispatch, { id });
  const entry = (label: string, value?: string | number) => (
    <div>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
  return (
    <PrintDialog title={t('regrind.dispatchNote')}>
      <Loaded query={query}>
        {({ number, grinder, senderName, sentAt, lines }) => (
          <article className="dispatch-note">
            <h2>{t('regrind.sheet.title')}</h2>
            <dl>
              {entry(t('regrind.field.grinder'), grinder)}
              {entry(t('regrind.sheet.number'), number)}
              {entry(t('regrind.sheet.sender'), senderName)}
              {entry(t('regrind.sheet.sentAt'), sentAt)}
            </dl>
            <table>
              <thead>
                <tr>
                  {headings.map((name) => (
                    <th key={name}>{t.field('regrind', name)}</th>
                  ))}
                  <th>{t('regrind.sheet.back')}</th>
                  <th>{t('regrind.field.size')}</th>
                </tr>
              </thead>
              <tbody>
                {lines.map((line) => (
                  <tr key={line.productId}>
                    <td>{line.productName}</td>
                    <td>{line.specification}</td>
                    <td>{line.brandName}</td>
                    <td>{line.materialCode}</td>
                    <td>{line.codes.join(', ')}</td>
                    <td className="pieces">{line.quantity}</td>
                    <td />
                    <td />
                  </tr>
                ))}
                <tr>
                  <th colSpan={4}>{t('regrind.sheet.total')}</th>
                  <td className="pieces">{lines.reduce((total, { quantity }) => total + quantity, 0)}</td>
                  <td colSpan={2} />
                </tr>
              </tbody>
            </table>
            <dl className="signatures">
              {entry(t('regrind.sheet.handedOver'))}
              {entry(t('regrind.sheet.acceptedBy'))}
            </dl>
          </article>
        )}
      </Loaded>
    </PrintDialog>
  );
}

export function SendOutDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  const backdate = useBackdateField(t('regrind.lateHint'));
  const { show } = usePage();
  const grinders = useRead(regrinding.grinders, {}, { quiet: true }).data ?? [];
  const others = useRead(suppliers.options, {}, { quiet: true }).data ?? [];
  const names = [...new Set([...grinders, ...others.map(({ label }) => label)])];
  return (
    <DialogForm
      compact
      route={regrinding.sendOut}
      title={t('action.sendOut')}
      okText={t('action.sendOut')}
      initial={{ piles: rows.map((row) => pileOf(row)) }}
      fields={(field) => [
        field.custom('grinder', <SuggestInput suggestions={names.map((name) => ({ value: name, label: name }))} />),
        backdate(field),
        field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
      ]}
      success={({ tools, place }) => t('regrind.sent', { count: tools.length, place })}
      onDone={({ dispatchId }) => show(<DispatchNoteDialog id={dispatchId} />)}
    />
  );
}
