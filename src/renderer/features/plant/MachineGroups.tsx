import { machineGroups } from '@shared/plant/machine-groups';
import { machineOptions } from '@shared/plant/machines';
import type { Action } from '@renderer/kit/actions/action';
import { ResourceForm, ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

const fields: ResourceFields<typeof machineGroups> = (t) => (field) => [
  field.text('name', { wide: true }),
  field.picker('machineIds', machineOptions, { multiple: true, wide: true, hint: t('machineGroup.machinesHint') }),
  field.note('note'),
];

export function useNewGroupAction(): Action {
  const t = useT();
  const { show } = usePage();
  return {
    label: t('machineGroup.add'),
    permission: machineGroups.add.permission,
    run: () => show(<ResourceForm resource={machineGroups} fields={fields} initial={{}} />),
  };
}

export const MachineGroups = () => (
  <ResourcePage resource={machineGroups} fields={fields} nameOf={({ name }) => name} />
);
