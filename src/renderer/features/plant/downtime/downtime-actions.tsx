import type { ReceivedRow } from '@shared/core/api/list';
import { downtimes, endDowntime } from '@shared/plant/downtime';
import { editAction, removeAction, type Action, type MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useExtensions } from '@renderer/kit/module';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { downtimeFields } from './downtime-fields';
import { DowntimeDialog } from './DowntimeDialog';

type Downtime = ReceivedRow<typeof downtimes.list>;

export function useDowntimeActions() {
  const t = useT();
  const { show } = usePage();
  const [scheduling] = useExtensions('downtimePreview') ?? [];

  const report = (machineId?: number): Action => ({
    label: t('downtime.report'),
    permission: downtimes.add,
    run: () => show(<DowntimeDialog initial={{ machineId }} />),
  });

  const back = (id: number, machineName: string): Action => ({
    label: t('downtime.back'),
    permission: endDowntime,
    run: () =>
      show(
        <DialogForm
          compact
          shortLabels
          route={endDowntime}
          title={t('downtime.back')}
          lead={machineName}
          fields={(field) => [field.dateTime('backAt', { hint: t('downtime.startHint') })]}
          initial={{ id }}
          success={() => t('downtime.isBack', { name: machineName })}
        />,
      ),
  });

  const ofRow = (row: Downtime): MaybeAction[] => [
    (row.status === 'down' || row.status === 'overdue') && back(row.id, row.machineName),
    row.status !== 'over' &&
      scheduling && {
        label: t('downtime.refit'),
        permission: scheduling.route,
        run: () => show(<scheduling.Refit machineId={row.machineId} />),
      },
    editAction(t, downtimes.edit, () =>
      show(
        <DialogForm<typeof downtimes.edit>
          compact
          shortLabels
          route={downtimes.edit}
          title={t('kit.editTitle', { subject: t('downtime.title') })}
          fields={downtimeFields(t)}
          initial={row}
          success={() => t('kit.edited')}
        />,
      ),
    ),
    removeAction(t, downtimes.remove, row.id, `${row.machineName} · ${row.reason}`),
  ];

  return { report, back, ofRow };
}
