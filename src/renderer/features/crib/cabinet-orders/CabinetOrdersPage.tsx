import { PlusOutlined, WarningFilled } from '@ant-design/icons';
import { Button, Flex } from 'antd';
import { useEffect, useEffectEvent, useRef } from 'react';
import { newOrders } from '@shared/crib/new-orders';
import { cabinetOrderStatuses } from '@shared/crib/order-flow';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage, usePageLocation } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { useOrderActions } from './order-actions';
import { OrderDrawer } from './OrderDrawer';
import { ScanField } from './ScanField';
import { TypeDialog } from './TypeDialog';
import './cabinet-orders.css';

/** Opens the order that a link names, once for each visit. */
function useLinkedOrder(open: (id: number) => void) {
  const { search, key } = usePageLocation();
  const showing = useShowing();
  const followed = useRef<string>(undefined);
  const follow = useEffectEvent((visit: string) => {
    const id = Number(new URLSearchParams(search).get('id'));
    if (followed.current !== visit && Number.isInteger(id) && id > 0) open(id);
    followed.current = visit;
  });
  useEffect(() => (showing ? follow(key) : undefined), [key, showing]);
}

export default function CabinetOrdersPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const open = (id: number) => show(<OrderDrawer id={id} />);
  const actionsOf = useOrderActions();
  const flagged = t('workOrder.field.abnormal');
  useLinkedOrder(open);

  return (
    <ListPage
      source={cabinetOrders.list}
      exportRoute={cabinetOrders.export}
      actions={[
        {
          label: t('workOrder.add'),
          icon: <PlusOutlined />,
          primary: true,
          permission: newOrders.replenish.permission,
          run: () => show(<TypeDialog />),
        },
      ]}
      note={<ScanField onFound={open} />}
      cells={{
        code: ({ id, code }) => (
          <Button type="link" size="small" className="order-link" onClick={() => open(id)}>
            {code}
          </Button>
        ),
        status: ({ status, abnormal }) => (
          <Flex gap={4}>
            <StatusTag choices={cabinetOrderStatuses} value={status} />
            {abnormal && <WarningFilled className="order-abnormal" aria-label={flagged} title={flagged} />}
          </Flex>
        ),
        cabinetName: ({ cabinetId, cabinetName }) => (
          <PageLink to="slots" filters={{ cabinetId }}>
            <span title={cabinetName}>{cabinetName}</span>
          </PageLink>
        ),
        createdAt: ({ createdAt }) => createdAt.slice(0, 16),
        done: ({ done, quantity }) => `${done} / ${quantity}`,
      }}
      rowActions={(order) => {
        const { next, atCabinet } = actionsOf(order);
        const details = { label: t(atCabinet ? 'workOrder.perform' : 'workOrder.details'), run: () => open(order.id) };
        return atCabinet ? [details] : [...next, details];
      }}
      emptyHint={t(can(newOrders.replenish.permission) ? 'workOrder.empty' : 'workOrder.emptyForReceiver')}
    />
  );
}
