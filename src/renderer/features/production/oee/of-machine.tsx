// What the state log adds to a machine's page. A machine that reported no state in the last days shows none of it.
import { useState } from 'react';
import { minute } from '@shared/core/time';
import { dayStrips, oeeDetail, stopReport, usualDays } from '@shared/production/oee';
import { useRead } from '@renderer/api/queries';
import { formatRate } from '@renderer/kit/chart/chart-data';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { KeyFigure } from '@renderer/kit/record/KeyFigures';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { DayStepper } from './DayStepper';
import { Strips } from './Strips';

type Props = { id: number };

function useRecent(machineId: number) {
  const enabled = useCan()(oeeDetail);
  const { data } = useRead(oeeDetail, { machineId }, { enabled, quiet: true, poll: minute });
  return data?.planned ? data : undefined;
}

export function UseFigures({ id }: Props) {
  const t = useT();
  const recent = useRecent(id);
  if (!recent) return null;
  const { oee, availability, performance, quality, utilization, remark, unknown } = recent;
  const link = { to: 'oee', filters: { machineId: id, by: 'day' } } as const;
  const factors = [availability, performance, quality].map(formatRate).join(' × ');
  return (
    <>
      <KeyFigure
        label={t('oee.recent.oee', { days: usualDays })}
        value={formatRate(oee)}
        hint={remark ? t(`oee.remark.${remark}`) : factors}
        link={link}
      />
      <KeyFigure
        label={t('oee.recent.utilization', { days: usualDays })}
        value={formatRate(utilization)}
        hint={t('oee.recent.known', { known: formatNumber(recent.planned), unknown: formatNumber(unknown) })}
        link={link}
      />
    </>
  );
}

function Day({ id }: Props) {
  const t = useT();
  const [day, setDay] = useState<string>();
  const query = useRead(dayStrips, { machineId: id, day }, { keepPrevious: true, quiet: true, poll: minute });
  const { data } = query;
  return (
    <Panel
      className="record-wide"
      title={t('menu.machineDays')}
      extra={data && <DayStepper day={day ?? data.day} today={data.today} onChange={setDay} />}
    >
      <Loaded query={query}>{(strips) => <Strips strips={strips} />}</Loaded>
    </Panel>
  );
}

export function UseSections({ id }: Props) {
  const t = useT();
  if (!useRecent(id)) return null;
  return (
    <>
      <Day id={id} />
      <RecordList
        wide
        title={t('oee.recent.stops', { days: usualDays })}
        source={stopReport.list}
        filters={{ machineId: id }}
        all={{ to: 'machineStops' }}
        columns={['reason', 'kind', 'stops', 'hours', 'longest']}
        cells={{ reason: (row) => row.reason || t('oee.noReason') }}
      />
    </>
  );
}
