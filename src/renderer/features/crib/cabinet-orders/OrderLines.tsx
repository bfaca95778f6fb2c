import { Table, type TableColumnType } from 'antd';
import { cabinetOrderActions } from '@shared/crib/order-flow';
import type { CabinetOrderDetails, CabinetOrderLine } from '@shared/crib/cabinet-orders';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { CollectLineDialog, LoadLineDialog } from './line-dialogs';
import { useMayDo } from './order-actions';
import { lineColumns } from './order-facts';

export function OrderLines({ order }: { order: CabinetOrderDetails }) {
  const t = useT();
  const { show } = usePage();
  const [action, LineDialog] =
    order.type === 'collect' ? (['collect', CollectLineDialog] as const) : (['load', LoadLineDialog] as const);
  const working = useMayDo()(order, action);

  const linked = ({ productId, product }: CabinetOrderLine) => (
    <PageLink to="ledger" filters={{ productId }}>
      {product}
    </PageLink>
  );
  const perform = (line: CabinetOrderLine) => ({
    label: t(cabinetOrderActions.label(action)),
    run: () => show(<LineDialog order={order} line={line} />),
  });
  const columns: TableColumnType<CabinetOrderLine>[] = [
    ...lineColumns(order, t, linked).map(({ key, title, cell, numeric }): TableColumnType<CabinetOrderLine> => {
      return { key, title, align: numeric ? 'right' : 'left', render: (_, line) => cell(line) };
    }),
    {
      dataIndex: 'left',
      title: t('workOrder.inSlotNow'),
      align: 'right',
      hidden: order.type !== 'collect' || !order.open,
    },
    {
      key: 'done',
      title: t('workOrder.doneOfPlanned'),
      align: 'right',
      width: 124,
      render: (_, { done, quantity }) => `${done} / ${quantity}`,
    },
    {
      key: 'actions',
      title: t('kit.actions'),
      width: 80,
      hidden: !working || order.lines.every(({ left }) => left === 0),
      render: (_, line) => <RowActions actions={[line.left > 0 && perform(line)]} />,
    },
  ];
  return <Table size="small" rowKey="id" pagination={false} columns={columns} dataSource={order.lines} />;
}
