import { LinkOutlined } from '@ant-design/icons';
import { deviceKinds, devicePaths, pairedDevices } from '@shared/system/pairing';
import { lookups } from '@shared/system/lookups';
import { command } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

function PairDialog() {
  const t = useT();
  const { user } = useAccount();
  return (
    <DialogForm
      compact
      route={pairedDevices.pair}
      title={t('device.pair')}
      lead={t('device.pairLead', devicePaths)}
      initial={{ kind: 'screen', orgId: user.deptId }}
      fields={(field, { kind = 'screen' }) => [
        field.text('pairingSecret'),
        field.choice('kind', deviceKinds),
        field.text('name'),
        field.picker('orgId', lookups.orgs, { hint: t(`device.orgHint.${kind}`) }),
        kind === 'terminal' && field.picker('machineId', pairedDevices.machines, { hint: t('device.machineHint') }),
      ]}
      success={() => t('device.paired')}
    />
  );
}

export default function DevicesPage() {
  const t = useT();
  const { show } = usePage();
  const pairing = {
    label: t('device.pair'),
    icon: <LinkOutlined />,
    primary: true,
    permission: pairedDevices.pair.permission,
    run: () => show(<PairDialog />),
  };
  return (
    <ListPage
      source={pairedDevices.list}
      exportRoute={pairedDevices.export}
      actions={[pairing]}
      rowActions={(device) => [
        {
          label: t('action.edit'),
          permission: pairedDevices.edit.permission,
          run: () =>
            show(
              <DialogForm
                compact
                route={pairedDevices.edit}
                title={device.name}
                initial={device}
                fields={(field) => [
                  field.text('name'),
                  field.picker('orgId', lookups.orgs, { hint: t(`device.orgHint.${device.kind}`) }),
                  device.kind === 'terminal' &&
                    field.picker('machineId', pairedDevices.machines, { hint: t('device.machineHint') }),
                ]}
              />,
            ),
        },
        command(
          t('action.revoke'),
          pairedDevices.revoke,
          { ids: [device.id] },
          { danger: true, confirm: t('device.revokeQuestion', { name: device.name }) },
        ),
      ]}
      emptyHint={t('device.pairLead', devicePaths)}
    />
  );
}
