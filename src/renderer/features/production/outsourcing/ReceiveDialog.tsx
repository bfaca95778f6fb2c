import { useState } from 'react';
import type { Sent } from '@shared/core/api/route';
import { dispatching } from '@shared/production/dispatching';
import type { DispatchRow } from '@shared/production/outsourcing';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { RestInput, typedCount } from '@renderer/kit/inputs/RestInput';
import { useT } from '@renderer/state/i18n';

type Values = Partial<Sent<typeof dispatching.receive>>;

export function DispatchLead({ dispatch }: { dispatch: DispatchRow }) {
  const t = useT();
  const { code, supplierName, orderCode, partName, operation, quantity, piecesOut, promisedOn } = dispatch;
  return (
    <>
      <strong>{`${code} · ${supplierName}`}</strong>
      <div className="muted">{`${orderCode} · ${partName} · ${operation}`}</div>
      <div>{t('outsource.figures', { quantity, piecesOut, promisedOn })}</div>
    </>
  );
}

export function ReceiveDialog({ dispatch }: { dispatch: DispatchRow }) {
  const t = useT();
  const { id, version, piecesOut } = dispatch;
  const [goodTyped, setGoodTyped] = useState(false);
  const losses = ({ scrap, lost }: Values) => typedCount(scrap) + typedCount(lost);
  const notGood = (values: Values) => losses(values) + typedCount(values.unworked);
  const restOf = (values: Values) => (goodTyped ? undefined : Math.max(piecesOut - notGood(values), 0));
  const leftOf = (values: Values) => piecesOut - notGood(values) - (restOf(values) ?? typedCount(values.good));
  const closesShort = (values: Values) => !!values.closeShort && leftOf(values) > 0;
  const needsReason = (values: Values) => losses(values) > 0 || closesShort(values);

  function tally(values: Values) {
    const left = leftOf(values);
    if (left < 0) return t('outsource.tooMany', { over: -left });
    if (left === 0) return t('outsource.noneLeft');
    return t(values.closeShort ? 'outsource.restLost' : 'outsource.someLeft', { left });
  }

  return (
    <DialogForm
      shortLabels
      route={dispatching.receive}
      title={t('outsource.receiveTitle')}
      okText={t('action.receive')}
      lead={<DispatchLead dispatch={dispatch} />}
      initial={{ id, version }}
      toInput={(values) => ({
        ...values,
        good: restOf(values) ?? values.good,
        closeShort: closesShort(values),
        reason: needsReason(values) ? values.reason : '',
      })}
      fields={(field, values) => [
        field.custom('good', <RestInput rest={restOf(values)} onTyped={() => setGoodTyped(true)} />, {
          hint: tally(values),
        }),
        field.number('scrap', { placeholder: '0' }),
        field.number('lost', { placeholder: '0' }),
        field.number('unworked', { placeholder: '0', hint: t('outsource.unworkedHint') }),
        leftOf(values) > 0 && field.flag('closeShort', { wide: true }),
        needsReason(values) && field.text('reason', { required: true, wide: true, label: t('outsource.whyLost') }),
        field.text('supplierNote'),
        field.dateTime('returnedAt', { hint: t('outsource.emptyIsNow') }),
        field.note('note'),
      ]}
      success={({ lotCode }) => (lotCode ? t('outsource.receivedLot', { lot: lotCode }) : t('outsource.received'))}
    />
  );
}
