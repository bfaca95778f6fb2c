import { DatePicker, Form } from 'antd';
import dayjs from 'dayjs';
import { useId } from 'react';
import { balances, monthFormat, statement } from '@shared/crib/statement';
import { dateFormat } from '@shared/time';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../links';
import { useTotals } from './ReportPage';
import { usePrinting } from './ReportSheet';
import { StatementCauses, StatementSummary } from './StatementSummary';

const printed = ['productName', 'specification', ...balances.flatMap((part) => [`${part}Qty`, `${part}Value`])];

export default function StatementPage() {
  const t = useT();
  const id = useId();
  const today = useToday();
  const { searched, ready } = useColumns(statement.list);
  const list = useList(statement.list);
  const totals = useTotals(statement.totals, list.filters);

  const asked = dayjs(`${String(list.filters.month)}-01`);
  const first = list.filters.month && asked.isValid() ? asked : today.startOf('month');
  const month = first.format(monthFormat);
  const days = { beginTime: first.format(dateFormat), endTime: first.endOf('month').format(dateFormat) };
  const period = first.isSame(today, 'month') ? t('statement.soFar', { month, day: today.format('MM-DD') }) : month;
  const printing = usePrinting(statement, {
    title: `${t('statement.title')} ${period}`,
    keys: printed,
    footer: (sums) => <StatementCauses totals={sums} />,
  });

  return (
    <>
      {ready && (
        <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters}>
          <Form.Item label={t('statement.field.month')} htmlFor={id}>
            <DatePicker
              id={id}
              picker="month"
              style={{ width: '100%' }}
              allowClear={false}
              value={first}
              maxDate={today}
              onChange={(next) => next && list.setFilters({ ...list.filters, month: next.format(monthFormat) })}
            />
          </Form.Item>
        </QueryForm>
      )}
      <StatementSummary totals={totals} />
      <ListPanel
        source={statement.list}
        list={list}
        exportRoute={statement.export}
        totals={totals}
        actions={[printing(list.selection, list.total)]}
        cells={{
          productName: ({ productName, productId }) => (
            <PageLink to={cribLinks.ledger} filters={{ ...days, productId, stands: true }}>
              <span title={productName}>{productName}</span>
            </PageLink>
          ),
        }}
        note={t('statement.note')}
        emptyHint={t('statement.empty')}
      />
    </>
  );
}
