import { Select } from 'antd';
import { tools } from '@shared/crib/tools';
import { machineOptions } from '@shared/plant/machines';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { slots, type SlotRow } from '@shared/stock/slots';
import { toolConditions } from '@shared/stock/tool-flow';
import { lookups } from '@shared/system/lookups';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { SlotLead } from '@renderer/features/stock/cabinets/slot-text';
import { PileLead } from '@renderer/features/stock/ledger/piles';
import { purposeFields, PurposePicker } from '../counter/purpose-fields';
import { useAsksWear } from '../counter/return-choices';
import { underLimits } from '../override/stops';

export function TakeDialog({ slot }: { slot: SlotRow }) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const asksWear = useAsksWear();
  const { marked = false, consumable, tools: pieces = [] } = useRead(slots.contents, { id: slot.id }).data ?? {};
  const conditions = [...new Set(pieces.map(({ condition }) => condition))];

  return (
    <DialogForm
      compact
      route={tools.take}
      {...underLimits}
      title={t('action.take')}
      okText={t('action.take')}
      lead={<SlotLead slot={slot} />}
      initial={{ slotId: slot.id, quantity: 1 }}
      fields={(field, values) => [
        field.number('quantity'),
        marked &&
          field.custom(
            'codes',
            <Select
              mode="multiple"
              placeholder={t('tool.oldest')}
              options={pieces.map(({ code }) => ({ value: code, label: code }))}
            />,
          ),
        !marked && conditions.length > 1 && field.choice('condition', toolConditions, { only: conditions, wide: true }),
        asksWear && consumable && field.flag('replacesBroken'),
        can('cutter:tool:onBehalf') && field.picker('userId', lookups.users, { placeholder: user.nickName }),
        ...purposeFields(field, values),
      ]}
      success={({ tools: taken, place }) =>
        t(marked ? 'tool.takenCodes' : 'tool.taken', {
          count: taken.length,
          place,
          codes: taken.map(({ code }) => code).join(', '),
        })
      }
    />
  );
}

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
        can(machineOptions) &&
          field.custom('machineId', <PurposePicker field="machineId" take={{ ...values, productId: null }} />),
      ]}
      success={({ tools: taken, place }) => t('tool.taken', { count: taken.length, place })}
    />
  );
}
