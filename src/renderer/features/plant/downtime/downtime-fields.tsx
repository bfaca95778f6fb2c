import { Button, Flex } from 'antd';
import type { ComponentProps } from 'react';
import type { Sent } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { parseWallClock, timeFormat } from '@shared/core/time';
import { downtimeKinds, type downtimes } from '@shared/plant/downtime';
import { machineOptions } from '@shared/plant/machines';
import type { FieldsOf } from '@renderer/kit/form/DialogForm';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { useT } from '@renderer/state/i18n';
import { useFactoryNow } from '@renderer/state/server-clock';

const usualHours = [2, 4, 8, 24, 72];

/** A repair is estimated in hours, so a click sets the end that long after `from`, or after now. */
function EndInput({ from, ...input }: ComponentProps<typeof DateInput> & { from: string | null | undefined }) {
  const t = useT();
  const now = useFactoryNow();
  const after = (hours: number) =>
    parseWallClock(from ?? now())
      ?.add(hours, 'hour')
      .startOf('minute')
      .format(timeFormat);
  return (
    <Flex vertical gap={4}>
      <DateInput {...input} withTime />
      <Flex gap={4} wrap>
        {usualHours.map((hours) => (
          <Button key={hours} size="small" onClick={() => input.onChange?.(after(hours) ?? null)}>
            {t('calendar.hours', { hours: `+${hours}` })}
          </Button>
        ))}
      </Flex>
    </Flex>
  );
}

export const downtimeFields =
  (t: Translate): FieldsOf<Sent<typeof downtimes.add>> =>
  (field, values) => {
    const isPlanned = values.kind === 'planned';
    return [
      field.picker('machineId', machineOptions),
      field.choice('kind', downtimeKinds, { required: true }),
      field.text('reason', { placeholder: t(isPlanned ? 'downtime.plannedExample' : 'downtime.breakdownExample') }),
      field.dateTime('startAt', { hint: !values.startAt && t('downtime.startHint') }),
      field.custom('endAt', <EndInput from={isPlanned ? values.startAt : null} />, {
        label: t(isPlanned ? 'downtime.field.endAt' : 'downtime.expectedEnd'),
        hint: t(isPlanned ? 'downtime.plannedHint' : 'downtime.breakdownHint'),
      }),
    ];
  };
