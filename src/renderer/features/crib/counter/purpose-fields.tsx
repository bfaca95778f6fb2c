// A take's machine and order. Left alone they are the running plan's, which the server fills in; cleared they are none.
import { productionLookups } from '@shared/production/lookups';
import { productionPlans } from '@shared/production/plans';
import { minute } from '@shared/core/time';
import { machineOptions } from '@shared/plant/machines';
import { useRead } from '@renderer/api/queries';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { Picker, type PickerProps } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';
import { JobQuestion } from './JobQuestion';
import { askedOf, type Take } from './planned-job';

export const purposeLookups = { machineId: machineOptions, orderId: productionLookups.orders };
export type PurposeField = keyof typeof purposeLookups;

/** What the running plan offers for a field. Without a take, nothing. */
export function usePlanned(name: PurposeField, take: Take | undefined) {
  const { data } = useRead(productionPlans.running, askedOf(take), { enabled: !!take, quiet: true, poll: minute });
  const plan = take && data?.plan;
  if (!plan || (name === 'machineId' && !plan.machineEnabled)) return undefined;
  return { value: plan[name], label: name === 'machineId' ? plan.machineName : plan.orderCode };
}

interface Props extends Pick<PickerProps, 'id' | 'value' | 'onChange'> {
  field: PurposeField;
  take: Take | undefined;
}

export function PurposePicker({ field, take, id, value, onChange }: Props) {
  const t = useT();
  const planned = usePlanned(field, take);
  return (
    <>
      <Picker
        id={id}
        from={purposeLookups[field]}
        known={planned}
        placeholder={t('productionPlan.none')}
        value={value === undefined ? planned?.value : value}
        onChange={onChange}
      />
      {value === undefined && planned && <small className="muted">{t('productionPlan.fromPlan')}</small>}
      {field === 'orderId' && take && onChange && <JobQuestion take={take} onOrder={onChange} />}
    </>
  );
}

export const purposeFields = (field: FieldBuilder<PurposeField>, take: Take | undefined) =>
  (['machineId', 'orderId'] as const).map((name) => field.custom(name, <PurposePicker field={name} take={take} />));
