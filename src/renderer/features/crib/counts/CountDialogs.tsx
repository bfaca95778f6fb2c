import { Segmented, Select } from 'antd';
import { useState } from 'react';
import { cabinets } from '@shared/stock/cabinets';
import { countedPlaces } from '@shared/crib/count-flow';
import { counts, type Count, type CountLine } from '@shared/crib/counts';
import { stockLookups } from '@shared/stock/lookups';
import { products } from '@shared/catalogue/products';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { optionsOf } from '@renderer/kit/inputs/ChoiceSelect';
import { useT } from '@renderer/state/i18n';

export function StartCountDialog({ onDone }: { onDone: (count: Count) => void }) {
  const t = useT();
  const [place, setPlace] = useState<Count['place']>('cabinet');
  const ofCabinet = place === 'cabinet';
  return (
    <DialogForm
      compact
      route={counts.start}
      title={t('count.start')}
      lead={
        <>
          <Segmented options={optionsOf(countedPlaces, t)} value={place} onChange={setPlace} />
          <p className="muted" style={{ margin: '8px 0 0' }}>
            {t('count.startLead')}
          </p>
        </>
      }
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

export function AddLineDialog({ count }: { count: Count }) {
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
  const { id, productName, specification, difference, bookCodes, missingCodes } = line;
  const missing = -(difference ?? 0);
  const options = bookCodes.map((code) => ({ value: code, label: code }));
  return (
    <DialogForm
      compact
      route={counts.nameMissing}
      title={t('count.nameMissing')}
      lead={t('count.missingLead', { product: `${productName} ${specification}`, missing })}
      initial={{ id, codes: missingCodes }}
      fields={(field) => [
        field.custom('codes', <Select mode="multiple" maxCount={missing} options={options} />, { required: true }),
      ]}
    />
  );
}
