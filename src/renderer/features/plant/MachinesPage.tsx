import { machineImport, machines } from '@shared/plant/machines';
import { ResourcePage } from '@renderer/kit/list/ResourcePage';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { machineFields } from './machine-fields';

export default function MachinesPage() {
  const t = useT();
  const { user } = useAccount();
  return (
    <ResourcePage
      resource={machines}
      importRoutes={machineImport}
      fields={machineFields}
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
