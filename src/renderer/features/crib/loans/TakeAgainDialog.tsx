import { pileOf, type PileRow } from '@shared/stock/piles';
import { tools } from '@shared/crib/tools';
import { lookups } from '@shared/system/lookups';
import { machineOptions } from '@shared/plant/machines';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PurposePicker } from '../counter/purpose-fields';
import { PileLead } from '@renderer/features/stock/ledger/PileLead';

/** Takes parked tools out again. Personal ones go to their owner. */
export function TakeAgainDialog({ pile }: { pile: PileRow }) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const personal = pile.status === 'personalStorage';
  return (
    <DialogForm
      compact
      route={tools.takeAgain}
      title={t('action.takeAgain')}
      okText={t('action.takeAgain')}
      lead={
        <>
          <PileLead pile={pile} />
          {personal && pile.holderName && <div>{t('tool.onlyOwner', { holderName: pile.holderName })}</div>}
        </>
      }
      initial={{ ...pileOf(pile), userId: personal ? pile.holderId : null }}
      fields={(field, values) => [
        !pile.code && field.number('quantity'),
        !personal &&
          can('cutter:tool:onBehalf') &&
          field.picker('userId', lookups.users, { placeholder: user.nickName }),
        can(machineOptions) && field.custom('machineId', <PurposePicker field="machineId" take={values} />),
      ]}
      success={({ tools: taken, place }) => t('tool.taken', { count: taken.length, place })}
    />
  );
}
