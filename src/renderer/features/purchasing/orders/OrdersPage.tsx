import { orderAllows, purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders, type PurchaseOrderRow } from '@shared/purchasing/orders';
import { addAction } from '@renderer/kit/actions/action';
import { useBulk } from '@renderer/kit/actions/bulk';
import { formatMoney } from '@renderer/kit/format';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useTotal } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { joined } from '@renderer/kit/phrases';
import { useT } from '@renderer/state/i18n';
import { orderCells } from './cells';
import { useOrderActions } from './order-actions';
import { OrderForm } from './OrderForm';

const queues = { toApprove: { status: 'awaitingApproval' }, overdue: { overdue: true } } as const;

/** Links to the orders that someone should look at, while there are any. */
function Waiting() {
  const t = useT();
  const totals = {
    toApprove: useTotal(purchaseOrders.list, queues.toApprove),
    overdue: useTotal(purchaseOrders.list, queues.overdue),
  };
  const links = (['toApprove', 'overdue'] as const).map(
    (name) =>
      !!totals[name] && (
        <PageLink key={name} to="purchaseOrders" filters={queues[name]}>
          {t(`purchaseOrder.waiting.${name}`, { total: totals[name] })}
        </PageLink>
      ),
  );
  return joined(links, ' · ');
}

export default function OrdersPage() {
  const t = useT();
  const { show } = usePage();
  const bulk = useBulk();
  const actionsOf = useOrderActions();
  const onEach = (rows: PurchaseOrderRow[], step: 'place' | 'approve') =>
    bulk(rows, {
      label: t(`purchaseOrder.${step}`),
      route: purchaseOrders[step],
      suits: (order) => orderAllows(order, step),
      name: ({ code, supplierName }) => `${code} ${supplierName}`,
      about: ({ amount }) => t('purchaseOrder.total', { amount: formatMoney(amount) }),
      input: ({ id, version }) => ({ id, version }),
      remarks: ({ status }) => (status === 'placed' ? [] : [t(purchaseOrderStatuses.label(status))]),
    });
  return (
    <ListPage
      source={purchaseOrders.list}
      exportRoute={purchaseOrders.export}
      actions={[addAction(t, purchaseOrders.add, () => show(<OrderForm />))]}
      bulkActions={(rows) => [onEach(rows, 'place'), onEach(rows, 'approve')]}
      rowActions={actionsOf}
      cells={orderCells}
      note={<Waiting />}
      emptyHint={t('purchaseOrder.empty')}
    />
  );
}
