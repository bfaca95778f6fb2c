import { ArrowLeftOutlined, PrinterOutlined } from '@ant-design/icons';
import { Alert, Form } from 'antd';
import { useId } from 'react';
import type { AnyListRoute } from '@shared/core/api/list';
import { closingNoteOf, monthFormat, monthName } from '@shared/plant/months';
import {
  lineKinds,
  supplierStatements,
  type StatementLine,
  type StatementSummary,
} from '@shared/purchasing/statements';
import { useRead } from '@renderer/api/queries';
import { idIn, useAddress } from '@renderer/kit/address';
import { formatMoney } from '@renderer/kit/format';
import { MonthInput } from '@renderer/kit/inputs/DateInput';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList, type Filters } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { useDecisions } from './decisions';
import { StatementSheet } from './StatementSheet';
import './statements.css';

interface ViewProps {
  month: string;
  summary: StatementSummary | undefined;
}

const taxColumns = ['net', 'tax', 'taxRate'];
const omitted = (summary: ViewProps['summary']) => (summary?.hasTax ? undefined : taxColumns);

/** There is no totals row where outsourced work is hidden. */
function totalsIn(summary: ViewProps['summary']) {
  if (!summary) return undefined;
  const { net, tax, gross } = summary.totals;
  return net === null || tax === null || gross === null ? undefined : { ...summary.totals, net, tax, gross };
}

function Search({
  source,
  list,
  month,
}: {
  source: AnyListRoute;
  month: string;
  list: { filters: Filters; setFilters: (filters: Filters) => void };
}) {
  const t = useT();
  const id = useId();
  const { searched, ready } = useColumns(source);
  return (
    ready && (
      <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} shownApart={['month']}>
        <Form.Item label={t('supplierStatement.field.month')} htmlFor={id}>
          <MonthInput id={id} value={month} onChange={(next) => list.setFilters({ ...list.filters, month: next })} />
        </Form.Item>
      </QueryForm>
    )
  );
}

/** Whether the month is final, what each kind of line comes to, and what earlier months have left. */
function Standing({ summary, supplierId }: { summary: ViewProps['summary']; supplierId?: number }) {
  const t = useT();
  if (!summary) return null;
  const { closedAt, dueAt, totals, kinds, unsettled, isPartial } = summary;
  const figures = [
    ...(totals.gross === null || totals.lineCount === 0 ? [] : [[t('supplierStatement.due'), totals.gross] as const]),
    ...kinds.map(({ kind, gross }) => [t(lineKinds.label(kind)), gross] as const),
    ...(totals.carried === 0 ? [] : [[t('supplierStatement.field.carried'), totals.carried] as const]),
  ];
  const hint = closedAt
    ? totals.undecided + totals.differing > 0 && t('supplierStatement.settleHint')
    : dueAt && t('month.closesOn', { date: dueAt.slice(0, 10) });
  return (
    <section className="panel supplier-standing">
      <p>
        <ColourTag colour={closedAt ? 'green' : 'gold'}>{closingNoteOf(t, summary)}</ColourTag>
        <span className="muted">{hint}</span>
        {unsettled.map(({ month, lines }) => (
          <PageLink key={month} to="supplierStatements" filters={{ month, supplierId }}>
            {t('supplierStatement.leftFrom', { month, lines })}
          </PageLink>
        ))}
      </p>
      {figures.length > 0 && (
        <dl>
          {figures.map(([label, amount]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{formatMoney(amount)}</dd>
            </div>
          ))}
        </dl>
      )}
      {isPartial && <Alert type="warning" showIcon title={t('supplierStatement.error.partial')} />}
    </section>
  );
}

function Overview({ month, summary }: ViewProps) {
  const t = useT();
  const { show } = usePage();
  const { change } = useAddress();
  const { overview, exportOverview } = supplierStatements;
  const list = useList(overview);
  return (
    <>
      <Search source={overview} list={list} month={month} />
      <Standing summary={summary} />
      <ListPanel
        source={overview}
        list={list}
        exportRoute={exportOverview}
        omit={omitted(summary)}
        totals={list.filters.supplierName ? undefined : totalsIn(summary)}
        rowActions={({ supplierId, gross }) => [
          { label: t('supplierStatement.open'), run: () => change({ supplierId }) },
          gross !== null && {
            label: t('action.print'),
            run: () => show(<StatementSheet month={month} supplierId={supplierId} />),
          },
        ]}
        emptyHint={t('supplierStatement.empty')}
      />
    </>
  );
}

const orderLink = ({ purchaseOrderId, orderId, orderNumber }: StatementLine) => (
  <RecordLink kind={orderId ? 'order' : 'purchaseOrder'} id={orderId ?? purchaseOrderId}>
    {orderNumber || <span className="muted">-</span>}
  </RecordLink>
);

function Lines({ month, summary, supplierId }: ViewProps & { supplierId: number }) {
  const t = useT();
  const { show } = usePage();
  const { change } = useAddress();
  const list = useList(supplierStatements.lines);
  const decisions = useDecisions(supplierId, summary);
  const { shown } = useColumns(supplierStatements.lines);
  const hasNotes = shown.some(({ key }) => key === 'deliveryNote') && list.rows.some((line) => line.deliveryNote);
  const isWhole = Object.keys(list.filters).every((name) => name === 'month' || name === 'supplierId');
  return (
    <>
      <Search source={supplierStatements.lines} list={list} month={month} />
      <Standing summary={summary} supplierId={supplierId} />
      <ListPanel
        source={supplierStatements.lines}
        list={list}
        exportRoute={supplierStatements.export}
        omit={omitted(summary)}
        totals={isWhole ? totalsIn(summary) : undefined}
        actions={[
          {
            label: t('supplierStatement.all'),
            icon: <ArrowLeftOutlined />,
            run: () => change({ supplierId: null, status: null, kind: null, keyword: null }),
          },
          {
            label: t('action.print'),
            icon: <PrinterOutlined />,
            disabled: !summary?.totals.lineCount || summary.isPartial,
            run: () => show(<StatementSheet month={month} supplierId={supplierId} />),
          },
          isWhole && decisions.agreeAll,
        ]}
        rowActions={decisions.ofRow}
        bulkActions={decisions.ofTicked}
        merged={hasNotes ? ['remark', 'orderNumber'] : ['remark']}
        underRow={({ remark }) => remark && <div className="supplier-remark">{remark}</div>}
        cells={{
          item: ({ productId, item }) => (
            <RecordLink kind="product" id={productId}>
              <span title={item}>{item}</span>
            </RecordLink>
          ),
          deliveryNote: (line) => (
            <>
              <span title={line.deliveryNote}>{line.deliveryNote || <span className="muted">-</span>}</span>
              {line.orderNumber && <small className="cell-below">{orderLink(line)}</small>}
            </>
          ),
          orderNumber: orderLink,
        }}
      />
    </>
  );
}

/** Every supplier's totals for a month, or the lines of the one that the address names. */
export default function StatementsPage() {
  const { params } = useAddress();
  const today = useToday();
  const [chosen, supplierId] = [monthName.safeParse(params.get('month')).data, idIn(params, 'supplierId')];
  const { data: summary } = useRead(supplierStatements.summary, { month: chosen, supplierId }, { quiet: true });
  const view = { month: chosen ?? summary?.month ?? today.format(monthFormat), summary };
  return supplierId ? <Lines {...view} supplierId={supplierId} /> : <Overview {...view} />;
}
