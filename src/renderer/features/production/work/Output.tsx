// A person's or a machine's output, on their page.
import { dateFormat } from '@shared/core/time';
import { outputReports, outputSummary } from '@shared/production/output';
import { useRead } from '@renderer/api/queries';
import { formatRate } from '@renderer/kit/chart/chart-data';
import { formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { KeyFigure } from '@renderer/kit/record/KeyFigures';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { reportCells } from '../output/report-actions';

export type Worker = { operatorId: number } | { machineId: number };

const days = 30;

function useRecent(of: Worker) {
  const today = useToday();
  return { ...of, beginTime: today.subtract(days - 1, 'day').format(dateFormat), endTime: today.format(dateFormat) };
}

export function OutputFigures({ of }: { of: Worker }) {
  const t = useT();
  const enabled = useCan()(outputSummary.totals);
  const filters = useRecent(of);
  const { data } = useRead(outputSummary.totals, filters, { enabled, quiet: true });
  if (!enabled || !data?.reports) return null;
  const { good, scrap, rejected } = data;
  const link = { to: 'output', filters: { ...filters, view: 'reports', voided: false } } as const;
  return (
    <>
      <KeyFigure
        label={t('output.recent.good', { days })}
        value={formatNumber(good)}
        hint={t('output.recent.yield', { rate: formatRate(data.yield) })}
        link={link}
      />
      <KeyFigure
        label={t('output.recent.scrap', { days })}
        value={formatNumber(scrap + rejected)}
        hint={rejected > 0 && t('output.recent.rejected', { count: formatNumber(rejected) })}
        link={link}
      />
    </>
  );
}

export function RecentOutput({ of }: { of: Worker }) {
  const t = useT();
  return (
    <RecordList
      title={t('output.recent.title', { days })}
      source={outputReports.list}
      filters={{ ...useRecent(of), voided: false }}
      all={{ to: 'output', filters: { view: 'reports' } }}
      columns={['day', 'orderCode', 'machineId' in of ? 'operatorName' : 'machineName', 'good', 'scrap']}
      cells={reportCells}
    />
  );
}
