import { machineImport, machines } from '@shared/plant/machines';
import { ResourcePage } from '@renderer/kit/list/ResourcePage';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useDowntimeActions } from './downtime/downtime-actions';
import { machineFields } from './machine-fields';

export default function MachinesPage() {
  const t = useT();
  const { user } = useAccount();
  const { report } = useDowntimeActions();
  return (
    <ResourcePage
      resource={machines}
      importRoutes={machineImport}
      fields={machineFields}
      initial={{ orgId: user.deptId, enabled: true }}
      rowActions={({ id, enabled }) => [enabled && report(id)]}
      nameOf={(machine) => machine.name}
      cells={{
        name: ({ id, name, downReason }) => (
          <>
            <RecordLink kind="machine" id={id}>
              {name}
            </RecordLink>{' '}
            {downReason !== null && (
              <span title={downReason}>
                <ColourTag colour="red">{t('downtime.tag')}</ColourTag>
              </span>
            )}
          </>
        ),
      }}
      emptyHint={t('machine.empty')}
    />
  );
}
