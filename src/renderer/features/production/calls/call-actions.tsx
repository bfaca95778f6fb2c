import { callKinds, calls, type CallKind, type CallStatus } from '@shared/production/calls';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

interface Call {
  id: number;
  kind: CallKind;
  status: CallStatus;
  machineName: string;
  note: string;
}

export function useCallActions() {
  const t = useT();
  const { show } = usePage();
  return ({ id, kind, status, machineName, note }: Call): MaybeAction[] => {
    if (status === 'resolved' || status === 'withdrawn') return [];
    const name = `${machineName} · ${t(callKinds.label(kind))}`;
    const resolving = (
      <DialogForm
        compact
        route={calls.resolve}
        title={t('call.resolveTitle', { name })}
        lead={note}
        initial={{ id }}
        fields={(field) => [field.note('result')]}
      />
    );
    return [
      status === 'waiting' && command(t('call.answer'), calls.answer, { id }),
      { label: t('action.resolve'), permission: calls.answer.permission, run: () => show(resolving) },
      {
        ...command(t('action.withdraw'), calls.withdraw, { id }),
        permission: calls.answer.permission,
        confirm: t('call.confirmWithdraw', { name }),
      },
    ];
  };
}
