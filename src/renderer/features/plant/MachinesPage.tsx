import { PrinterOutlined } from '@ant-design/icons';
import { machineGroups } from '@shared/plant/machine-groups';
import { machineImport, machines } from '@shared/plant/machines';
import { ResourcePage } from '@renderer/kit/list/ResourcePage';
import { useTotal } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { Views } from '@renderer/kit/Views';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useDowntimeActions } from './downtime/downtime-actions';
import { machineFields } from './machine-fields';
import { MachineGroups, useNewGroupAction } from './MachineGroups';
import { MachineLabels } from './MachineLabels';

function Machines() {
  const t = useT();
  const { user } = useAccount();
  const { report } = useDowntimeActions();
  const { show } = usePage();
  const newGroup = useNewGroupAction();
  return (
    <ResourcePage
      resource={machines}
      importRoutes={machineImport}
      fields={machineFields}
      initial={{ orgId: user.deptId, enabled: true }}
      actions={[
        newGroup,
        { label: t('machine.labels'), icon: <PrinterOutlined />, run: () => show(<MachineLabels />) },
      ]}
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

/** The groups get their tab once there is one. */
export default function MachinesPage() {
  const t = useT();
  const groups = { name: 'groups', label: t('machineGroup.title'), content: <MachineGroups /> };
  const hasGroups = !!useTotal(machineGroups.list);
  return (
    <Views
      bareIfAlone
      views={[{ name: 'machines', label: t('machine.title'), content: <Machines /> }, ...(hasGroups ? [groups] : [])]}
    />
  );
}
