import { nextAlarmState } from '@shared/alarms/alarm-flow';
import { alarms, type AlarmRow } from '@shared/alarms/alarms';
import { command, type Action } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

function HandleDialog({ chosen }: { chosen: readonly AlarmRow[] }) {
  const t = useT();
  const total = chosen.length;
  return (
    <DialogForm
      compact
      route={alarms.handle}
      title={t('alarm.handleTitle')}
      lead={total === 1 ? chosen[0]?.content : t('alarm.handleSeveral', { total })}
      initial={{ ids: chosen.map(({ id }) => id) }}
      fields={(field) => [field.note('result', { hint: t('alarm.handleHint') })]}
    />
  );
}

/** Handle and confirm, each for those of the alarms that can take it, and disabled if none can. */
export function useAlarmActions() {
  const t = useT();
  const { show } = usePage();
  return (rows: readonly AlarmRow[]): Action[] => {
    const pending = rows.filter((row) => nextAlarmState(row, 'handle'));
    const ids = rows.filter((row) => nextAlarmState(row, 'confirm')).map(({ id }) => id);
    const question = rows.length > 1 ? t('alarm.confirmSeveral', { total: ids.length }) : undefined;
    return [
      {
        label: t('action.handle'),
        permission: alarms.handle.permission,
        disabled: pending.length === 0,
        run: () => show(<HandleDialog chosen={pending} />),
      },
      command(t('action.confirm'), alarms.confirm, { ids }, { disabled: ids.length === 0, confirm: question }),
    ];
  };
}
