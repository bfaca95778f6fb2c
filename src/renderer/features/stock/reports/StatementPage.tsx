import { Form } from 'antd';
import dayjs from 'dayjs';
import { useId } from 'react';
import { useNavigate } from 'react-router-dom';
import { dateFormat } from '@shared/core/time';
import { closingNoteOf, monthFormat, months, monthStatuses } from '@shared/plant/months';
import { balances, causes, statement, type StatementPart } from '@shared/stock/statement';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatNumber } from '@renderer/kit/format';
import { MonthInput } from '@renderer/kit/inputs/DateInput';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { usePrinting } from '@renderer/kit/report/ReportSheet';
import { ColourTag } from '@renderer/kit/StatusTag';
import { Views } from '@renderer/kit/Views';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { useMonthActions } from '@renderer/features/plant/months/month-actions';
import { MonthsView } from '@renderer/features/plant/months/MonthsView';
import { formatYuan } from './cells';
import './statement.css';

interface SummaryProps {
  totals: Record<string, number> | undefined;
}

function figuresOf({ totals }: SummaryProps, part: StatementPart) {
  const [quantity = 0, value = 0] = [totals?.[`${part}Qty`], totals?.[`${part}Value`]];
  return { quantity: formatNumber(quantity), value, occurred: quantity !== 0 || value !== 0 };
}

/** A balance, and after "in" and "out" those of their causes that occurred. */
const withCauses = (props: SummaryProps, balance: (typeof balances)[number]): StatementPart[] => [
  balance,
  ...(balance === 'in' || balance === 'out' ? causes[balance] : []).filter((cause) => figuresOf(props, cause).occurred),
];

/** Opening + in − out = closing, over every page. */
function StatementSummary(props: SummaryProps) {
  const t = useT();
  return (
    <div className="statement-summary">
      {balances.map((balance) => (
        <dl key={balance} className="panel" data-balance={balance}>
          {withCauses(props, balance).map((part) => (
            <div key={part}>
              <dt>{t(`statement.part.${part}`)}</dt>
              <dd>{props.totals && t('statement.pieces', { quantity: figuresOf(props, part).quantity })}</dd>
              <dd>{props.totals && formatYuan(figuresOf(props, part).value)}</dd>
            </div>
          ))}
        </dl>
      ))}
    </div>
  );
}

/** The same, on paper. */
function StatementCauses(props: SummaryProps) {
  const t = useT();
  return (
    <table className="statement-causes">
      <thead>
        <tr>
          <th>{t('statement.cause')}</th>
          <th data-kind="number">{t('field.quantity')}</th>
          <th data-kind="money">{t('field.value')}</th>
        </tr>
      </thead>
      <tbody>
        {balances.flatMap((balance) =>
          withCauses(props, balance).map((part) => (
            <tr key={part} className={part === balance ? 'report-totals' : undefined}>
              <td>{t(`statement.part.${part}`)}</td>
              <td data-kind="number">{figuresOf(props, part).quantity}</td>
              <td data-kind="money">{formatMoney(figuresOf(props, part).value)}</td>
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}

const printed = ['productName', 'specification', ...balances.flatMap((part) => [`${part}Qty`, `${part}Value`])];

function StatementView() {
  const t = useT();
  const navigate = useNavigate();
  const id = useId();
  const today = useToday();
  const { searched, ready } = useColumns(statement.list);
  const list = useList(statement.list);
  const totals = useTotals(statement.totals, list.filters);
  const chosen = list.filters.month as string | undefined;
  const { data: monthRow } = useRead(months.get, { month: chosen }, { quiet: true });
  const changes = useMonthActions();

  const asked = dayjs(`${chosen ?? monthRow?.month}-01`);
  const first = (chosen ?? monthRow) && asked.isValid() ? asked : today.startOf('month');
  const month = first.format(monthFormat);
  const days = { beginTime: first.format(dateFormat), endTime: first.endOf('month').format(dateFormat) };
  const period = first.isSame(today, 'month') ? t('statement.soFar', { month, day: today.format('MM-DD') }) : month;
  const printing = usePrinting(statement, {
    title: `${t('statement.title')} ${period} · ${monthRow ? closingNoteOf(t, monthRow) : ''}`,
    keys: printed,
    footer: (sums) => <StatementCauses totals={sums} />,
  });

  return (
    <>
      {ready && (
        <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} shownApart={['month']}>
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
        actions={[printing(list.selection, monthRow ? list.total : 0), ...(monthRow ? changes(monthRow) : [])]}
        rowActions={({ productId }) => [
          {
            label: t('menu.ledger'),
            permission: pagePermission('ledger'),
            run: () => void navigate(addressOf('ledger', { ...days, productId, inReports: true })),
          },
        ]}
        note={
          <>
            {monthRow && (
              <ColourTag colour={monthStatuses.colour(monthRow.status)}>{closingNoteOf(t, monthRow)}</ColourTag>
            )}{' '}
            {monthRow?.dueAt ? t('month.closesOn', { date: monthRow.dueAt.slice(0, 10) }) : t('statement.note')}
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
