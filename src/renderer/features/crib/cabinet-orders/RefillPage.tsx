import { PrinterOutlined } from '@ant-design/icons';
import { App } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import { maxPageSize } from '@shared/core/api/list';
import { mostLines, newOrders } from '@shared/crib/new-orders';
import { refill, refillCauses, type RefillRow } from '@shared/crib/refill';
import { loading } from '@shared/stock/loading';
import { stockLookups } from '@shared/stock/lookups';
import { call } from '@renderer/api/call';
import { forSuited } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { LoadDialog } from '@renderer/features/stock/fills/fill-dialogs';
import { PickList } from '@renderer/features/stock/fills/PickList';
import { cabinetCell } from '@renderer/features/stock/stores/cells';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { LinePicker } from './line-controls';
import { useAcceptedIfOwn } from './order-actions';

interface ReplenishProps {
  /** The slots may be in several cabinets. */
  lines: readonly { slotId: number; quantity: number; label: string }[];
}

/** Turns proposed fills into one replenishment order for each cabinet. */
function ReplenishDialog({ lines }: ReplenishProps) {
  const t = useT();
  const acceptedIfOwn = useAcceptedIfOwn();
  const candidates = lines.map(({ slotId, quantity, label }) => ({ label, line: { slotId, quantity } }));
  return (
    <DialogForm
      route={newOrders.replenish}
      toInput={acceptedIfOwn}
      title={t('workOrder.new.replenish')}
      okText={t('workOrder.create')}
      lead={t('workOrder.onePerCabinet')}
      initial={{ name: t('workOrder.type.replenish'), lines: candidates.map(({ line }) => line) }}
      fields={(field) => [
        field.picker('receiverId', newOrders.refillers),
        field.text('name'),
        field.picker('storeroomId', stockLookups.storerooms, { placeholder: t('workOrder.bestStocked') }),
        field.text('note'),
        field.custom('lines', <LinePicker candidates={candidates} keyOf={({ slotId }) => slotId} />, {
          wide: true,
          required: true,
        }),
      ]}
      success={({ orders }) => t('workOrder.created', { code: orders.map(({ code }) => code).join(', ') })}
    />
  );
}

const { permission } = newOrders.replenish;

const lineOf = ({ id, proposed, cabinetName, position, ...product }: RefillRow) => ({
  slotId: id,
  quantity: proposed,
  label: `${cabinetName} ${position} · ${productTitle(product)}`,
});

const Calculation = ({ sum, result }: { sum: string; result: string | number }) => (
  <>
    <span className="muted">{`${sum} = `}</span>
    <strong>{result}</strong>
  </>
);

export default function RefillPage() {
  const t = useT();
  const { show } = usePage();
  const cabinets = useHasCabinets();
  const { message } = App.useApp();

  function order(rows: readonly RefillRow[]) {
    if (rows.length === 0) return void message.warning(t('refill.nothingToOrder'));
    show(<ReplenishDialog lines={rows.map(lineOf)} />);
  }

  async function orderAll() {
    const { rows, total } = await call(refill.list, { underway: false, pageSize: mostLines });
    if (total > rows.length) message.info(t('refill.onlyMostUrgent', { total, count: rows.length }));
    order(rows);
  }

  /** What is underway has been set aside, and is on its fill's or its order's list. */
  async function printPickList() {
    const { rows, total } = await call(refill.list, { underway: false, pageSize: maxPageSize });
    if (total === 0) return void message.info(t('plan.pick.noneProposed'));
    const lines = rows.map((row) => Object.assign(row, { wanted: row.proposed, stored: row.inStoreroom }));
    show(<PickList lines={lines} total={total} />);
  }

  return (
    <ListPage
      source={refill.list}
      exportRoute={refill.export}
      actions={[
        cabinets && { label: t('refill.orderAll'), permission, run: orderAll },
        cabinets && { label: t('workOrder.pickList'), icon: <PrinterOutlined aria-hidden />, run: printPickList },
      ]}
      bulkActions={(ticked) => [
        cabinets &&
          forSuited(
            ticked,
            ({ underway }) => !underway,
            (rows) => ({ label: t('refill.orderTicked'), permission, run: () => order(rows) }),
          ),
      ]}
      rowActions={(row) => [
        { label: t('action.load'), permission: loading.load.permission, run: () => show(<LoadDialog slot={row} />) },
      ]}
      cells={{
        cabinetName: cabinetCell,
        cause: ({ cause, underway }) =>
          underway ? (
            <ColourTag colour="blue">{t('refill.underwayTag')}</ColourTag>
          ) : (
            <StatusTag choices={refillCauses} value={cause} />
          ),
        proposed: ({ maxQty, available, planned, proposed }) => (
          <Calculation sum={[maxQty, available, planned].join(' − ')} result={proposed} />
        ),
        dailyUse: ({ taken, days, dailyUse }) => (
          <Calculation sum={t('refill.takenOver', { taken, days })} result={dailyUse.toFixed(2)} />
        ),
        inStores: ({ inStores, proposed, productId }) => (
          <>
            {inStores < proposed && <ColourTag colour="red">{t('refill.short')}</ColourTag>}{' '}
            <PageLink to="stores" filters={{ productId }}>
              {inStores}
            </PageLink>
          </>
        ),
      }}
      note={cabinets && t('refill.formula')}
      emptyHint={t(cabinets ? 'refill.empty' : 'refill.noCabinet')}
    />
  );
}
