// The log of states on a machine's page. A machine without one shows nothing.
import { minute } from '@shared/core/time';
import { machineStates } from '@shared/plant/machine-states';
import { machineStateLog } from '@shared/plant/state-log';
import { useRead } from '@renderer/api/queries';
import { RecordList } from '@renderer/kit/record/RecordList';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useStateActions } from './state-actions';

type Props = { machineId: number };

export function PresentState({ machineId }: Props) {
  const options = { enabled: useCan()(machineStateLog.list), quiet: true, poll: minute };
  const [last] = useRead(machineStateLog.list, { machineId, pageSize: 1 }, options).data?.rows ?? [];
  return last?.status === 'holds' && <StatusTag choices={machineStates} value={last.state} />;
}

export function RecentStates({ machineId }: Props) {
  const t = useT();
  return (
    <RecordList
      wide
      title={t('machineState.title')}
      source={machineStateLog.list}
      filters={{ machineId }}
      all={{ to: 'machineStates' }}
      columns={['state', 'reason', 'orderCode', 'startAt', 'endAt', 'minutes', 'status', 'source']}
      rowActions={useStateActions()}
    />
  );
}
