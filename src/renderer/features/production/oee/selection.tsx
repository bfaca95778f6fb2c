// What the views of Reports › Machines share: their search form, and their choice of grouping.
import { Segmented } from 'antd';
import { useMemo } from 'react';
import { columnBuilder } from '@shared/core/api/columns';
import { dateFormat } from '@shared/core/time';
import { machineGroupOptions } from '@shared/plant/machine-groups';
import { machineOptions } from '@shared/plant/machines';
import { usualDays, type oeeGroupings, type stopGroupings } from '@shared/production/oee';
import { useAddress } from '@renderer/kit/address';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import type { Filters } from '@renderer/kit/list/use-list';
import { useT } from '@renderer/state/i18n';
import './oee.css';

type Grouping = (typeof oeeGroupings | typeof stopGroupings)[number];

const col = columnBuilder();
const searched = [
  col.date('period', { history: true }),
  col.text('machineName', { pick: { field: 'machineId', from: machineOptions } }),
  col.text('groupName', { pick: { field: 'groupId', from: machineGroupOptions } }),
];

export function SelectionForm({ list }: { list: { filters: Filters; setFilters: (filters: Filters) => void } }) {
  const t = useT();
  const today = useToday();
  const [beginTime, endTime] = [today.subtract(usualDays - 1, 'day'), today].map((day) => day.format(dateFormat));
  const filters = useMemo(() => ({ beginTime, endTime, ...list.filters }), [beginTime, endTime, list.filters]);
  return (
    <QueryForm
      columns={searched.map((column) => ({ ...column, title: t.field('oee', column.key) }))}
      filters={filters}
      onSearch={list.setFilters}
    />
  );
}

export function GroupingChoice({ value, among, note }: { value: Grouping; among: readonly Grouping[]; note: string }) {
  const t = useT();
  const { change } = useAddress();
  return (
    <span className="oee-note">
      <Segmented
        aria-label={t('oee.grouping')}
        value={value}
        options={among.map((one) => ({ value: one, label: t(`oee.by.${one}`) }))}
        onChange={(by) => change({ by })}
      />
      {note}
    </span>
  );
}

interface Named {
  machineId: number | null;
  machineName: string;
  day: string;
  shiftName: string;
}

/** The part of the page's selection that one row stands for. */
export const narrowedTo = ({ dates: _preset, ...filters }: Filters, by: Grouping, row: Named): Filters => ({
  ...filters,
  ...(row.machineId && { machineId: row.machineId }),
  ...(row.day && { beginTime: row.day, endTime: row.day }),
  ...((by === 'shift' || by === 'each') && (row.shiftName ? { shift: row.shiftName } : { noShift: true })),
});

export const titleOf = (row: Named, ...more: string[]) =>
  [row.machineName, row.day, row.shiftName, ...more].filter(Boolean).join(' · ');
