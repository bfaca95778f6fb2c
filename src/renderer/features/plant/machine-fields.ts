import { createElement } from 'react';
import { machineGroupOptions } from '@shared/plant/machine-groups';
import type { machines } from '@shared/plant/machines';
import { lookups } from '@shared/system/lookups';
import { NameInput } from '@renderer/kit/inputs/NameInput';
import type { ResourceFields } from '@renderer/kit/list/ResourcePage';

export const machineFields: ResourceFields<typeof machines> = (t) => (field) => [
  field.text('code'),
  field.text('name'),
  field.picker('orgId', lookups.orgs),
  field.text('model'),
  field.custom('groupName', createElement(NameInput, { from: machineGroupOptions }), { hint: t('machine.groupHint') }),
  field.note('note'),
  field.flag('enabled', { wide: true, hint: t('machine.enabledHint') }),
];
