import { Select, type SelectProps } from 'antd';
import type { ReceivedRow } from '@shared/core/api/list';
import { machineStates } from '@shared/plant/machine-states';
import { machineStateLog } from '@shared/plant/state-log';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useFactoryNow } from '@renderer/state/server-clock';

function ReasonSelect(props: SelectProps<string>) {
  const { data, isPending } = useRead(machineStateLog.reasons, {});
  return <Select {...props} options={data} loading={isPending} />;
}

export function useStateActions() {
  const t = useT();
  const { show } = usePage();
  const now = useFactoryNow();
  return (span: ReceivedRow<typeof machineStateLog.list>): MaybeAction[] => {
    const { id, version, state, reasonValue, note } = span;
    const lead = `${span.machineName} · ${t(machineStates.label(state))} · ${span.startAt.slice(5, 16)}`;
    const reasonLabel = t(reasonValue ? 'machineState.changeReason' : 'machineState.addReason');
    const endLabel = t(span.status === 'holds' ? 'machineState.end' : 'machineState.changeEnd');
    return [
      {
        label: endLabel,
        permission: machineStateLog.end,
        run: () =>
          show(
            <DialogForm
              compact
              shortLabels
              route={machineStateLog.end}
              title={endLabel}
              lead={lead}
              fields={(field) => [field.dateTime('endAt', { hint: t('machineState.endHint') })]}
              initial={{ id, version, endAt: span.endAt ?? now() }}
              success={() => t('kit.edited')}
            />,
          ),
      },
      (state === 'stopped' || state === 'fault' || state === 'idle') && {
        label: reasonLabel,
        permission: machineStateLog.giveReason,
        run: () =>
          show(
            <DialogForm
              compact
              shortLabels
              route={machineStateLog.giveReason}
              title={reasonLabel}
              lead={lead}
              fields={(field) => [field.custom('reason', <ReasonSelect />), field.text('note')]}
              initial={{ id, version, reason: reasonValue || undefined, note }}
              success={() => t('kit.edited')}
            />,
          ),
      },
    ];
  };
}
