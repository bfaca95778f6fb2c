import { Form } from 'antd';
import dayjs from 'dayjs';
import { useId } from 'react';
import { months, monthStatuses, closingNoteOf, monthFormat } from '@shared/plant/months';
import { balances, statement } from '@shared/stock/statement';
import { dateFormat } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { MonthInput } from '@renderer/kit/inputs/DateInput';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { useMonthActions } from '@renderer/features/plant/months/month-actions';
import { MonthsView } from '@renderer/features/plant/months/MonthsView';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { usePrinting } from '@renderer/kit/report/ReportSheet';
import { StatementCauses, StatementSummary } from './StatementSummary';

const printed = ['productName', 'specification', ...balances.flatMap((part) => [`${part}Qty`, `${part}Value`])];

function StatementView() {
  const t = useT();
  const id = useId();
  const today = useToday();
  const { searched, ready } = useColumns(statement.list);
  const list = useList(statement.list);
  const totals = useTotals(statement.totals, list.filters);
  const chosen = list.filters.month as string | undefined;
  const { data: standing } = useRead(months.get, { month: chosen }, { quiet: true });
  const changes = useMonthActions();

  const asked = dayjs(`${chosen ?? standing?.month}-01`);
  const first = (chosen ?? standing) && asked.isValid() ? asked : today.startOf('month');
  const month = first.format(monthFormat);
  const days = { beginTime: first.format(dateFormat), endTime: first.endOf('month').format(dateFormat) };
  const period = first.isSame(today, 'month') ? t('statement.soFar', { month, day: today.format('MM-DD') }) : month;
  const printing = usePrinting(statement, {
    title: `${t('statement.title')} ${period} · ${standing ? closingNoteOf(t, standing) : ''}`,
    keys: printed,
    footer: (sums) => <StatementCauses totals={sums} />,
  });

  return (
    <>
      {ready && (
        <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters}>
          <Form.Item label={t('statement.field.month')} htmlFor={id}>
            <MonthInput id={id} value={month} onChange={(next) => list.setFilters({ ...list.filters, month: next })} />
          </Form.Item>
        </QueryForm>
      )}
      <StatementSummary totals={totals} />
      <ListPanel
        source={statement.list}
        list={list}
        exportRoute={statement.export}
        totals={totals}
        actions={[printing(list.selection, standing ? list.total : 0), ...(standing ? changes(standing) : [])]}
        cells={{
          productName: ({ productName, productId }) => (
            <PageLink to="ledger" filters={{ ...days, productId, inReports: true }}>
              <span title={productName}>{productName}</span>
            </PageLink>
          ),
        }}
        note={
          <>
            {standing && (
              <ColourTag colour={monthStatuses.colour(standing.status)}>{closingNoteOf(t, standing)}</ColourTag>
            )}{' '}
            {standing?.dueAt ? t('month.closesOn', { date: standing.dueAt.slice(0, 10) }) : t('statement.note')}
          </>
        }
        emptyHint={t('statement.empty')}
      />
    </>
  );
}

export default function StatementPage() {
  const t = useT();
  return (
    <Views
      views={[
        { name: 'statement', label: t('statement.title'), content: <StatementView /> },
        { name: 'months', label: t('month.title'), content: <MonthsView /> },
      ]}
    />
  );
}
