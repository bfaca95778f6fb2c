import { workCalendar } from '@shared/plant/calendar';
import { machineOptions } from '@shared/plant/machines';
import type { Action } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

export interface Days {
  firstDay: string;
  lastDay: string;
}

const step = 30;

/** What can be done to days. Each form starts with the chosen ones, and takes any others. */
export function useDayActions(days: Partial<Days>, machineId: number | undefined, onDone: () => void): Action[] {
  const t = useT();
  const { show } = usePage();
  const initial = { ...days, machineIds: machineId ? [machineId] : [] };
  const dialog = { compact: true, shortLabels: true, initial, onDone };
  const which = (field: FieldBuilder<'firstDay' | 'lastDay' | 'machineIds'>) => [
    field.date('firstDay'),
    field.date('lastDay'),
    field.picker('machineIds', machineOptions, { multiple: true, placeholder: t('calendar.wholeFactory') }),
  ];

  const marking = (kind: 'holiday' | 'working') => ({
    label: t(`calendar.kind.${kind}`),
    dialog: (
      <DialogForm
        {...dialog}
        route={workCalendar.mark}
        title={t(`calendar.kind.${kind}`)}
        lead={t(`calendar.lead.${kind}`)}
        initial={{ ...initial, kind }}
        fields={(field) => [field.text('note', { placeholder: t(`calendar.example.${kind}`) }), ...which(field)]}
      />
    ),
  });
  const overtime = {
    label: t('calendar.kind.overtime'),
    dialog: (
      <DialogForm
        {...dialog}
        route={workCalendar.overtime}
        title={t('calendar.kind.overtime')}
        lead={t('calendar.lead.overtime')}
        fields={(field) => [
          field.time('startTime', { step }),
          field.time('endTime', { step, hint: t('shift.endHint') }),
          ...which(field),
          field.text('note'),
        ]}
      />
    ),
  };
  const reset = {
    label: t('calendar.reset'),
    dialog: (
      <DialogForm
        {...dialog}
        route={workCalendar.reset}
        title={t('calendar.reset')}
        lead={t('calendar.lead.reset')}
        fields={which}
      />
    ),
  };

  return [marking('holiday'), marking('working'), overtime, reset].map((action) => ({
    label: action.label,
    permission: workCalendar.mark,
    run: () => show(action.dialog),
  }));
}
