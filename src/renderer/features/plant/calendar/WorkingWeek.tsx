import { Checkbox, Flex } from 'antd';
import { Fragment } from 'react';
import type { Received, Sent } from '@shared/core/api/route';
import { workCalendar } from '@shared/plant/calendar';
import { machineOptions } from '@shared/plant/machines';
import { everyWeekday } from '@shared/plant/working-time';
import { command } from '@renderer/kit/actions/action';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { DialogForm, type FieldsOf } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { weekdayName, weekdaysInWords } from './weekdays';

type Month = Received<typeof workCalendar.month>;
type Week = Month['weeks'][number];
type Form = Sent<typeof workCalendar.setWeek> & { followsFactory?: boolean };

interface Props {
  month: Month;
  machineId: number | undefined;
}

function WeekDialog({ month: { shifts, factoryWeekdays }, machineId, week }: Props & { week: Week }) {
  const t = useT();
  const allShifts = shifts.map(({ id }) => id);
  const weekdays = everyWeekday.map((value) => ({ value, label: weekdayName(t, value) }));

  const fields: FieldsOf<Form> = (field, values) => {
    const forMachines = !!values.machineIds?.length;
    // With another day or machine it would be a second change, and the first would still come.
    const disabled = week.id !== null;
    return [
      field.picker('machineIds', machineOptions, { disabled, multiple: true, placeholder: t('calendar.wholeFactory') }),
      forMachines && field.flag('followsFactory', { label: t('calendar.week.followsFactory') }),
      !(forMachines && values.followsFactory) &&
        field.custom('weekdays', <Checkbox.Group options={weekdays} />, { required: true }),
      forMachines &&
        shifts.length > 1 &&
        field.custom(
          'shiftIds',
          <Checkbox.Group options={shifts.map(({ id, name }) => ({ value: id, label: name }))} />,
        ),
      field.date('appliesFrom', { disabled, hint: !disabled && t('calendar.fromHint') }),
    ];
  };

  function toInput({ followsFactory, ...values }: Partial<Form>) {
    const forMachines = !!values.machineIds?.length;
    // A machine that runs every shift also runs one that is added later.
    const runsAll = !forMachines || allShifts.every((id) => values.shiftIds?.includes(id));
    return {
      ...values,
      weekdays: forMachines && followsFactory ? null : values.weekdays,
      shiftIds: runsAll ? null : values.shiftIds,
    };
  }

  const initial: Form = {
    machineIds: machineId ? [machineId] : [],
    followsFactory: !machineId || !week.weekdays,
    weekdays: week.weekdays ?? factoryWeekdays,
    shiftIds: allShifts.filter((id) => week.shiftIds?.includes(id) ?? true),
    appliesFrom: week.id ? week.firstDay : null,
  };
  return (
    <DialogForm
      compact
      shortLabels
      width={680}
      route={workCalendar.setWeek}
      title={t('calendar.week.title')}
      fields={fields}
      initial={initial}
      toInput={toInput}
      success={() => t('kit.edited')}
    />
  );
}

/** The week that holds now, and those that are to come. */
export function WorkingWeek({ month, machineId }: Props) {
  const t = useT();
  const { show } = usePage();

  function inWords({ weekdays, shiftIds }: Week) {
    const days =
      machineId && !weekdays ? t('calendar.week.followsFactory') : weekdaysInWords(t, weekdays ?? everyWeekday);
    return [days, ...month.shifts.filter(({ id }) => shiftIds?.includes(id)).map(({ name }) => name)].join(' · ');
  }

  const actionsOf = (week: Week) => [
    {
      label: t('calendar.week.change'),
      permission: workCalendar.setWeek,
      run: () => show(<WeekDialog month={month} machineId={machineId} week={week} />),
    },
    week.id !== null &&
      command(
        t('calendar.withdraw'),
        workCalendar.withdrawWeek,
        { id: week.id },
        { danger: true, confirm: t('calendar.withdrawQuestion', { date: week.firstDay }) },
      ),
  ];

  return (
    <Flex wrap gap="4px 24px" className="calendar-weeks">
      {month.weeks.map((week) => (
        <Flex key={week.id} gap={8} align="center" wrap>
          <span className="muted">
            {week.id ? t('calendar.from', { date: week.firstDay }) : t('calendar.week.title')}
          </span>
          <strong>{inWords(week)}</strong>
          <RowActions actions={actionsOf(week)} />
        </Flex>
      ))}
      {month.ownWeeks.length > 0 && (
        <span>
          <span className="muted">{t('calendar.week.own')}</span>
          {month.ownWeeks.map(({ id, name }, index) => (
            <Fragment key={id}>
              {index > 0 ? ' · ' : ' '}
              <PageLink to="calendar" filters={{ machineId: id, day: `${month.month}-01` }}>
                {name}
              </PageLink>
            </Fragment>
          ))}
        </span>
      )}
    </Flex>
  );
}
