import { Checkbox, Segmented, Select } from 'antd';
import { useState } from 'react';
import { products, productTitle } from '@shared/catalogue/products';
import { countedPlaces, countFlow, counts, type Count, type CountLine } from '@shared/crib/counts';
import { cabinets } from '@shared/stock/cabinets';
import { stockLookups } from '@shared/stock/lookups';
import { useRead } from '@renderer/api/queries';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { optionsOf } from '@renderer/kit/inputs/ChoiceSelect';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { WithStoreroom } from '@renderer/features/stock/stores/WithFreshData';

export const signed = (difference: number | null) => (difference ? `${difference > 0 ? '+' : ''}${difference}` : '');

interface StartProps {
  onDone: (count: Count) => void;
}

export const StartCountDialog = ({ onDone }: StartProps) => (
  <WithStoreroom optional title={useT()('count.start')}>
    {(onlyId) => <StartCountForm onlyId={onlyId} onDone={onDone} />}
  </WithStoreroom>
);

function StartCountForm({ onlyId, onDone }: StartProps & { onlyId?: number }) {
  const t = useT();
  const anyCabinet = useHasCabinets();
  const [place, setPlace] = useState<Count['place']>('cabinet');
  const ofCabinet = anyCabinet && place === 'cabinet';
  return (
    <DialogForm
      compact
      route={counts.start}
      title={t('count.start')}
      lead={
        <>
          {anyCabinet && <Segmented options={optionsOf(countedPlaces, t)} value={place} onChange={setPlace} />}
          <p className="muted" style={{ margin: '8px 0 0' }}>
            {t('count.startLead')}
          </p>
        </>
      }
      initial={{ storeroomId: onlyId }}
      fields={(field) => [
        ofCabinet
          ? field.picker('cabinetId', cabinets.options, { required: true })
          : field.picker('storeroomId', stockLookups.storerooms, { required: true }),
        field.note('note'),
      ]}
      toInput={({ cabinetId, storeroomId, note }) => (ofCabinet ? { cabinetId, note } : { storeroomId, note })}
      success={({ code }) => t('count.started', { code })}
      onDone={onDone}
    />
  );
}

function AddLineDialog({ count }: { count: Count }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={counts.addLine}
      title={t('count.addLine')}
      lead={t('count.addLead', { place: count.placeName })}
      initial={{ id: count.id }}
      fields={(field) => [
        field.picker('productId', products.options),
        count.place === 'cabinet' && field.text('position', { required: true, hint: t('count.positionHint') }),
        field.number('counted', { min: 1 }),
      ]}
    />
  );
}

export function MissingCodesDialog({ line }: { line: CountLine }) {
  const t = useT();
  const { id, difference, bookCodes, missingCodes } = line;
  const missing = -(difference ?? 0);
  const options = bookCodes.map((code) => ({ value: code, label: code }));
  return (
    <DialogForm
      compact
      route={counts.nameMissing}
      title={t('count.nameMissing')}
      lead={t('count.missingLead', { product: productTitle(line), missing })}
      initial={{ id, codes: missingCodes }}
      fields={(field) => [
        field.custom('codes', <Select mode="multiple" maxCount={missing} options={options} />, { required: true }),
      ]}
    />
  );
}

/** For products that the books do not have there. */
const spareRows = ['a', 'b', 'c'];

/** An open count prints as a sheet to fill in, by default without the book figures. A closed one prints its result. */
function PrintedSheet({ count }: { count: Count }) {
  const t = useT();
  const counting = count.status === 'counting';
  const [withBook, setWithBook] = useState(!counting);
  const query = useRead(counts.sheet, { id: count.id });
  const columns = [
    ...(count.place === 'cabinet' ? (['position'] as const) : []),
    ...(query.data?.some(({ bins }) => bins) ? (['bins'] as const) : []),
    ...(['productName', 'specification', 'brandName', 'materialCode'] as const),
    ...(withBook ? (['book', 'counted', 'difference'] as const) : (['counted'] as const)),
  ];
  return (
    <PrintDialog
      title={t('count.sheet')}
      controls={
        <Checkbox checked={withBook} onChange={({ target }) => setWithBook(target.checked)}>
          {t('count.withBook')}
        </Checkbox>
      }
    >
      <h2>{`${t('count.sheet')} ${count.code}`}</h2>
      <p>{[count.placeName, count.creatorName, count.createdAt, count.note].filter(Boolean).join(' · ')}</p>
      <Loaded query={query}>
        {(lines) => (
          <table>
            <thead>
              <tr>
                {columns.map((key) => (
                  <th key={key}>{t.field('count', key)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {lines.map((line) => (
                <tr key={line.id}>
                  {columns.map((key) => (
                    <td key={key}>{key === 'difference' ? signed(line.difference) : line[key]}</td>
                  ))}
                </tr>
              ))}
              {counting &&
                spareRows.map((row) => (
                  <tr key={row} style={{ height: '8mm' }}>
                    {columns.map((key) => (
                      <td key={key} />
                    ))}
                  </tr>
                ))}
            </tbody>
          </table>
        )}
      </Loaded>
      <p style={{ marginTop: '8mm' }}>{t('count.signatures')}</p>
    </PrintDialog>
  );
}

/** What a count's status allows. */
export function useCountActions() {
  const t = useT();
  const { show } = usePage();
  return (count: Count): Record<'addLine' | 'print' | 'cancel', MaybeAction> => {
    const { id, code, status } = count;
    const allowed = countFlow[status];
    return {
      addLine: allowed.enter && {
        label: t('count.addLine'),
        permission: counts.addLine.permission,
        run: () => show(<AddLineDialog count={count} />),
      },
      print: { label: t('action.print'), run: () => show(<PrintedSheet count={count} />) },
      cancel:
        allowed.cancel &&
        command(
          t('action.cancel'),
          counts.cancel,
          { id },
          {
            danger: true,
            confirm: t(status === 'counting' ? 'count.cancelQuestion' : 'count.withdrawQuestion', { code }),
          },
        ),
    };
  };
}
