import type { Sent } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { downtimeKinds, type downtimes } from '@shared/plant/downtime';
import { machineOptions } from '@shared/plant/machines';
import type { FieldsOf } from '@renderer/kit/form/DialogForm';

export const downtimeFields =
  (t: Translate): FieldsOf<Sent<typeof downtimes.add>> =>
  (field, values) => {
    const isPlanned = values.kind === 'planned';
    return [
      field.picker('machineId', machineOptions),
      field.choice('kind', downtimeKinds, { required: true }),
      field.text('reason', { placeholder: t(isPlanned ? 'downtime.plannedExample' : 'downtime.breakdownExample') }),
      field.dateTime('startAt', { hint: !values.startAt && t('downtime.startHint') }),
      field.dateTime('endAt', {
        label: t(isPlanned ? 'downtime.field.endAt' : 'downtime.expectedEnd'),
        hint: t(isPlanned ? 'downtime.plannedHint' : 'downtime.breakdownHint'),
      }),
    ];
  };
