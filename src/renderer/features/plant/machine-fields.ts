import { createElement, useState } from 'react';
import { machineGroupOptions } from '@shared/plant/machine-groups';
import type { machines } from '@shared/plant/machines';
import { lookups } from '@shared/system/lookups';
import { NameInput } from '@renderer/kit/inputs/NameInput';
import { NumberInput, type NumberInputProps } from '@renderer/kit/inputs/NumberInput';
import type { ResourceFields } from '@renderer/kit/list/ResourcePage';

/** An empty box sends 0, since a rate that is left out would be kept. */
const RateInput = ({ value, onChange, ...rest }: NumberInputProps) => {
  const [isEmptied, setEmptied] = useState(true);
  return createElement(NumberInput, {
    ...rest,
    value: value === 0 && isEmptied ? undefined : value,
    onChange(typed) {
      setEmptied(typed === undefined);
      onChange?.(typed ?? 0);
    },
  });
};

export const machineFields: ResourceFields<typeof machines> = (t) => (field) => [
  field.text('code'),
  field.text('name'),
  field.picker('orgId', lookups.orgs),
  field.text('model'),
  field.custom('groupName', createElement(NameInput, { from: machineGroupOptions }), { hint: t('machine.groupHint') }),
  field.custom('hourlyRate', createElement(RateInput, { suffix: t('kit.yuan') }), { hint: t('machine.rateHint') }),
  field.note('note'),
  field.flag('enabled', { wide: true, hint: t('machine.enabledHint') }),
];
