import type { machines } from '@shared/plant/machines';
import { lookups } from '@shared/system/lookups';
import type { ResourceFields } from '@renderer/kit/list/ResourcePage';

export const machineFields: ResourceFields<typeof machines> = (t) => (field) => [
  field.text('code'),
  field.text('name'),
  field.picker('orgId', lookups.orgs),
  field.text('model'),
  field.note('note'),
  field.flag('enabled', { wide: true, hint: t('machine.enabledHint') }),
];
