import { LeftOutlined, RightOutlined } from '@ant-design/icons';
import { Button, Flex } from 'antd';
import dayjs from 'dayjs';
import { useState } from 'react';
import { date } from '@shared/core/api/values';
import { dateFormat } from '@shared/core/time';
import { workCalendar } from '@shared/plant/calendar';
import { machineOptions } from '@shared/plant/machines';
import { useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { idIn, useAddress } from '@renderer/kit/address';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loaded } from '@renderer/kit/Loaded';
import { RecordLink } from '@renderer/kit/RecordLink';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useDayActions, type Days } from './day-actions';
import { MonthGrid } from './MonthGrid';
import { WorkingWeek } from './WorkingWeek';
import './calendar.css';

function MonthView() {
  const t = useT();
  const can = useCan();
  const { params, change } = useAddress();
  const machineId = idIn(params, 'machineId');
  const day = date.safeParse(params.get('day')).data;
  const query = useRead(workCalendar.month, { day, machineId }, { keepPrevious: true, quiet: true });
  const [chosen, setChosen] = useState<Days>();
  const actions = useDayActions(chosen ?? {}, machineId, () => setChosen(undefined));

  const shown = day?.slice(0, 7) ?? query.data?.today.slice(0, 7);
  const first = dayjs(`${shown}-01`);
  const turn = (months: number) => ({
    disabled: !shown,
    onClick: () => change({ day: first.add(months, 'month').format(dateFormat) }),
  });
  const range = chosen && [...new Set([chosen.firstDay, chosen.lastDay])].map((one) => one.slice(5)).join(' – ');

  return (
    <section className="panel calendar">
      <div className="panel-head">
        <Flex gap={8} align="center" wrap>
          <Button aria-label={t('calendar.previous')} icon={<LeftOutlined aria-hidden />} {...turn(-1)} />
          <h2>{shown && first.format(t('calendar.monthFormat'))}</h2>
          <Button aria-label={t('calendar.next')} icon={<RightOutlined aria-hidden />} {...turn(1)} />
          <Button onClick={() => change({ day: undefined })}>{t('kit.range.today')}</Button>
          <Picker
            from={machineOptions}
            aria-label={t('field.machineId')}
            placeholder={t('calendar.wholeFactory')}
            style={{ width: 170 }}
            value={machineId}
            onChange={(id) => change({ machineId: [id].flat()[0] })}
          />
        </Flex>
        {can(workCalendar.mark) && (
          <Flex gap={8} align="center" wrap>
            {range ? <strong>{range}</strong> : <span className="muted">{t('calendar.chooseHint')}</span>}
            <ActionButtons actions={actions} />
          </Flex>
        )}
      </div>
      <Loaded query={query}>
        {(month) => (
          <>
            <WorkingWeek month={month} machineId={machineId} />
            <MonthGrid month={month} chosen={chosen} onChoose={setChosen} />
          </>
        )}
      </Loaded>
    </section>
  );
}

function EntryList() {
  const t = useT();
  return (
    <ListPage
      source={workCalendar.list}
      exportRoute={workCalendar.export}
      cells={{
        machineName: ({ machineId, machineName }) =>
          machineId === null ? (
            t('calendar.wholeFactory')
          ) : (
            <RecordLink kind="machine" id={machineId}>
              {machineName}
            </RecordLink>
          ),
      }}
      rowActions={({ id, day, kind }) => [
        command(
          t('action.remove'),
          workCalendar.remove,
          { id },
          { danger: true, confirm: t('kit.deleteQuestion', { name: `${day} ${t(`calendar.kind.${kind}`)}` }) },
        ),
      ]}
      emptyHint={t('calendar.empty')}
    />
  );
}

export default function CalendarPage() {
  const t = useT();
  return (
    <Views
      views={[
        { name: 'month', label: t('calendar.month'), content: <MonthView /> },
        { name: 'list', label: t('calendar.entries'), content: <EntryList /> },
      ]}
    />
  );
}
