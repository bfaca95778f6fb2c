import { machineImport, machines } from '@shared/plant/machines';
import { lookups } from '@shared/system/lookups';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

const fields: ResourceFields<typeof machines> = (t) => (field) => [
  field.text('code'),
  field.text('name'),
  field.picker('orgId', lookups.orgs),
  field.text('model'),
  field.note('note'),
  field.flag('enabled', { wide: true, hint: t('machine.enabledHint') }),
];

export default function MachinesPage() {
  const t = useT();
  const { user } = useAccount();
  return (
    <ResourcePage
      resource={machines}
      importRoutes={machineImport}
      fields={fields}
      initial={{ orgId: user.deptId, enabled: true }}
      nameOf={(machine) => machine.name}
      cells={{
        name: ({ id, name }) => (
          <RecordLink kind="machine" id={id}>
            {name}
          </RecordLink>
        ),
      }}
      emptyHint={t('machine.empty')}
    />
  );
}
