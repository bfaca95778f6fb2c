import { Alert, Flex } from 'antd';
import { minute } from '@shared/core/time';
import { downtimes } from '@shared/plant/downtime';
import { machineStateLog } from '@shared/plant/state-log';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { DowntimeDialog } from '../downtime/DowntimeDialog';

/** A fault moves no plan, since nobody has said how long it will take. This leads to the form that says so, and its preview. */
export function FaultOffers({ machineId: only }: { machineId?: number }) {
  const t = useT();
  const { show } = usePage();
  const options = { enabled: useCan()(machineStateLog.faults), quiet: true, poll: minute };
  const { data = [] } = useRead(machineStateLog.faults, {}, options);
  const faults = data.filter(({ machineId }) => machineId === (only ?? machineId));
  if (faults.length === 0) return null;
  return (
    <Flex vertical gap={4} className="fault-offers" flex="none" style={{ marginBottom: 8 }}>
      {faults.map(({ machineId, machineName, startAt, reason, actorName }) => {
        const offer = {
          label: t('machineState.planAround'),
          permission: downtimes.add,
          run: () => show(<DowntimeDialog initial={{ machineId, startAt, reason }} />),
        };
        return (
          <Alert
            key={machineId}
            type="error"
            showIcon
            title={
              <>
                <RecordLink kind="machine" id={machineId}>
                  {machineName}
                </RecordLink>{' '}
                {t('machineState.faultSince', { time: startAt.slice(5, 16), reason, name: actorName })}
              </>
            }
            action={<ActionButtons actions={[offer]} />}
          />
        );
      })}
    </Flex>
  );
}
