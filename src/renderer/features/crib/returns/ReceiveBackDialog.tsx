import { cribLookups } from '@shared/crib/lookups';
import { regrinding, type RegrindRow } from '@shared/crib/regrinding';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PilesInput, wholePiles } from './PilesInput';
import { useOnlyStoreroom } from './use-storeroom';

export function ReceiveBackDialog({ rows }: { rows: RegrindRow[] }) {
  const t = useT();
  const can = useCan();
  const only = useOnlyStoreroom();
  if (!only.ready) return null;
  const storeroomId = rows.find(({ place }) => place === 'storeroom')?.placeId ?? only.storeroomId;
  return (
    <DialogForm
      compact
      route={regrinding.receiveBack}
      title={t('action.receiveBack')}
      okText={t('action.receiveBack')}
      lead={rows.some(({ stage }) => stage === 'waiting') && t('regrind.inHouseHint')}
      initial={{ piles: wholePiles(rows), storeroomId }}
      fields={(field) => [
        field.custom('piles', <PilesInput rows={rows} />),
        field.text('size', { placeholder: t('regrind.sizeHint') }),
        field.money('cost', { hint: t('regrind.costHint') }),
        field.picker('storeroomId', cribLookups.storerooms),
        can('cutter:movement:backdate') && field.dateTime('occurredAt', { hint: t('regrind.lateHint') }),
        field.note('note'),
      ]}
      success={({ tools, place }) => t('regrind.received', { count: tools.length, place })}
    />
  );
}
