import { PrinterOutlined } from '@ant-design/icons';
import { App } from 'antd';
import { maxPageSize, type ReceivedRow } from '@shared/core/api/list';
import { fills } from '@shared/stock/fills';
import { loading } from '@shared/stock/loading';
import { call } from '@renderer/api/call';
import { addAction, command } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '../ledger/use-has-cabinets';
import { cabinetCell } from '../stores/cells';
import { FillManyDialog, LoadDialog } from './fill-dialogs';
import { PickList } from './PickList';

type Fill = ReceivedRow<typeof fills.list>;

const droppable = ({ isOpen, workOrderId }: Fill) => isOpen && workOrderId === null;
const none = <span className="muted">-</span>;

export default function FillsPage() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();
  const cabinets = useHasCabinets();
  const drop = (chosen: Fill[], confirm: string) =>
    command(
      t('action.drop'),
      fills.drop,
      { ids: chosen.map(({ id }) => id) },
      { danger: true, disabled: !chosen.every(droppable), confirm, success: t('plan.droppedDone') },
    );

  async function printPickList() {
    const { rows, total } = await call(fills.list, { status: 'open', pageSize: maxPageSize });
    if (total === 0) return void message.info(t('plan.pick.noneOpen'));
    const lines = rows.map((fill) => Object.assign(fill, { wanted: fill.awaited, stored: fill.setAside }));
    show(<PickList lines={lines} total={total} />);
  }

  return (
    <ListPage
      source={fills.list}
      exportRoute={fills.export}
      actions={[
        cabinets && { ...addAction(t, fills.add, () => show(<FillManyDialog />)), label: t('plan.add') },
        cabinets && { label: t('workOrder.pickList'), icon: <PrinterOutlined aria-hidden />, run: printPickList },
      ]}
      bulkActions={(ticked) => [cabinets && drop(ticked, t('plan.dropManyQuestion', { count: ticked.length }))]}
      rowActions={(fill) => [
        fill.isOpen && {
          label: t('action.load'),
          permission: loading.load.permission,
          run: () => show(<LoadDialog slot={{ id: fill.slotId }} />),
        },
        droppable(fill) &&
          drop([fill], t('plan.dropQuestion', { slot: `${fill.cabinetName} ${fill.position}`, awaited: fill.awaited })),
      ]}
      cells={{
        cabinetName: cabinetCell,
        storeroomName: ({ storeroomId, storeroomName, productId }) =>
          storeroomName ? (
            <PageLink to="stores" filters={{ placeId: storeroomId, productId }}>
              {storeroomName}
            </PageLink>
          ) : (
            none
          ),
        workOrderCode: ({ workOrderId: id, workOrderCode: code }) =>
          code ? (
            <PageLink to="cabinetOrders" filters={{ id, code }}>
              {code}
            </PageLink>
          ) : (
            none
          ),
      }}
      emptyHint={t(cabinets ? 'plan.empty' : 'slot.noCabinet')}
    />
  );
}
