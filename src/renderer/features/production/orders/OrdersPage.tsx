import { useEffect } from 'react';
import { useNavigate } from 'react-router-dom';
import { productionOrderStatus, productionOrderStatuses } from '@shared/production/flow';
import { productionOrders, type ProductionOrderRow } from '@shared/production/orders';
import { partRequestActions, partRequestImport } from '@shared/production/part-request-actions';
import { call } from '@renderer/api/call';
import { ApiError } from '@renderer/api/error';
import { addAction } from '@renderer/kit/actions/action';
import { forSuited } from '@renderer/kit/actions/bulk';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList, useTotal, type Filters } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { addressOf } from '@renderer/kit/PageLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { orderCell } from '../plans/cells';
import { MissingTools } from '../plans/MissingTools';
import { useScheduling } from '../schedule/schedule-actions';
import { Bar, DueCell, PartCell, Predicted, ShortTag, UnplannedTag } from './demand';
import { AddPartRequestDialog, ImportPartRequests } from './new-order';
import { useFinishTicked, useOrderActions } from './order-actions';
import { useTravellerAction } from './Traveller';

/** Null also when the request fails: the ordinary search then runs, and shows the error. */
async function orderNumbered(code: string) {
  try {
    return (await call(productionOrders.byCode, { code }, { quiet: true })).id;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return null;
  }
}

/** A scanner types into whatever has the focus, so the order number takes it whenever the page comes into view. */
function useReadyToScan(ready: boolean) {
  const { container } = usePage();
  const showing = useShowing();
  useEffect(() => {
    if (!ready || !showing || container().querySelector('[role=dialog]')) return;
    container().querySelector<HTMLInputElement>('[role=search] input[id$=_code]')?.select();
  }, [ready, showing, container]);
}

const isSchedulable = ({ own, open, status }: ProductionOrderRow) =>
  own && open && status !== productionOrderStatus.paused;

const withoutTools = ['toolShort'];

export default function OrdersPage() {
  const t = useT();
  const navigate = useNavigate();
  const list = useList(productionOrders.list);
  const anyToolShort = !!useTotal(productionOrders.list, { toolShort: true }) || list.filters.toolShort !== undefined;
  const { searched, ready } = useColumns(productionOrders.list, anyToolShort ? undefined : withoutTools);
  const actionsOf = useOrderActions();
  const traveller = useTravellerAction();
  const finishTicked = useFinishTicked();
  const scheduling = useScheduling();
  const importing = useImportAction();
  const { show } = usePage();
  const accepts = useCan()(partRequestActions.accept);
  const label = t('productionOrder.add');
  useReadyToScan(ready);

  // A whole number opens its order, whatever the other filters are, and leaves the field clear for the next scan.
  async function search(filters: Filters) {
    const { code, ...others } = filters;
    const id = typeof code === 'string' && code !== list.filters.code ? await orderNumbered(code) : null;
    list.setFilters(id ? others : filters);
    if (id) await navigate(addressOf('productionOrder', { id }));
  }

  return (
    <>
      {ready && searched.length > 0 && (
        <QueryForm columns={searched} filters={list.filters} onSearch={(filters) => void search(filters)} />
      )}
      <ListPanel
        source={productionOrders.list}
        list={list}
        exportRoute={productionOrders.export}
        actions={[
          accepts && {
            ...addAction(t, partRequestActions.add, () => show(<AddPartRequestDialog title={label} />)),
            label,
          },
          accepts && importing(partRequestImport, { dialog: <ImportPartRequests accepting /> }),
          scheduling.all,
        ]}
        bulkActions={(ticked) => [
          forSuited(ticked, isSchedulable, (orders) => scheduling.orders(orders.map(({ id }) => id))),
          finishTicked(ticked),
        ]}
        note={t('productionOrder.scanHint')}
        cells={{
          code: ({ id, code }) => orderCell({ orderId: id, orderCode: code }),
          partName: (order) => (
            <>
              <PartCell demand={order} />
              <MissingTools of={order} />
            </>
          ),
          dueDate: (order) => <DueCell order={order} />,
          predictedFinish: (order) => <Predicted order={order} />,
          // The column has room for one tag, and an order underway that is short, or lacks plans, shows the more telling one.
          status: (order) =>
            order.short && order.status === productionOrderStatus.underway ? (
              <ShortTag order={order} />
            ) : order.unplanned > 0 && order.status === productionOrderStatus.underway ? (
              <UnplannedTag order={order} />
            ) : (
              <StatusTag choices={productionOrderStatuses} value={`${order.status}`} />
            ),
          progress: ({ progress, goodParts, reported, accepted, stocked }) => (
            <span
              className="order-progress"
              title={t('productionOrder.figures', { goodParts, reported, accepted, stocked })}
            >
              <Bar percent={progress} />
              {`${progress}%`}
            </span>
          ),
        }}
        rowActions={(order) => actionsOf(order).toSpliced(1, 0, { ...traveller(order.id), icon: undefined })}
        emptyHint={t('productionOrder.empty')}
      />
    </>
  );
}
