import { ScanOutlined, WarningFilled } from '@ant-design/icons';
import { App, Button, Flex, Input, type InputRef } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { rowId } from '@shared/core/api/values';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { newOrders } from '@shared/crib/new-orders';
import { cabinetOrderStatuses } from '@shared/crib/order-flow';
import { scanOrder } from '@shared/crib/order-steps';
import { ApiError } from '@renderer/api/error';
import { submit } from '@renderer/api/queries';
import { addAction } from '@renderer/kit/actions/action';
import { useScanField } from '@renderer/kit/inputs/scan-fields';
import { useScanner } from '@renderer/kit/inputs/use-scanner';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useLinked } from '@renderer/kit/use-linked';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { TypeDialog } from './new-dialogs';
import { useOrderActions, useTickedOrders } from './order-actions';
import { OrderDrawer } from './OrderDrawer';
import './cabinet-orders.css';

/** Takes a scanner's keys, and has the focus whenever the page comes into view with no dialog open. */
function ScanField({ onFound }: { onFound: (orderId: number) => void }) {
  const t = useT();
  const { message } = App.useApp();
  const showing = useShowing();
  const field = useRef<InputRef>(null);
  const busy = useRef(false);
  const [typed, setTyped] = useState('');
  const scanner = useScanner();

  useEffect(() => {
    const input = field.current?.input;
    // The list is hidden, and so cannot take the focus, until its columns are known.
    const timer = setInterval(() => {
      if (showing && input && (input.offsetWidth === 0 || getComputedStyle(input).visibility !== 'visible')) return;
      clearInterval(timer);
      const page = input?.closest('.page');
      if (showing && !page?.querySelector('[role=dialog], input:focus')) input?.focus({ preventScroll: true });
    }, 50);
    return () => clearInterval(timer);
  }, [showing]);

  async function scan(token: string) {
    if (!token) return;
    setTyped('');
    if (busy.current) return;
    busy.current = true;
    try {
      const { id, code, started } = await submit(scanOrder, { token });
      if (started) message.success(t('workOrder.started', { code }));
      onFound(id);
    } catch (error) {
      // The request layer has shown it.
      if (!(error instanceof ApiError)) throw error;
    } finally {
      busy.current = false;
    }
  }

  useScanField(field, scan);

  return (
    <Input
      ref={field}
      data-reads-scans
      className="order-scan"
      prefix={<ScanOutlined aria-hidden />}
      placeholder={t('workOrder.scan')}
      aria-label={t('workOrder.scan')}
      autoComplete="off"
      maxLength={100}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={(event) => void (scanner.struck(event) === 'enter' && scan(scanner.finish(event.currentTarget.value)))}
      onCompositionEnd={(event) => void (scanner.wasEntered() && scan(scanner.finish(event.currentTarget.value)))}
    />
  );
}

export default function CabinetOrdersPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const open = (id: number) => show(<OrderDrawer id={id} />);
  const actionsOf = useOrderActions();
  const ofTicked = useTickedOrders();
  const flagged = t('workOrder.field.abnormal');
  const cabinets = useHasCabinets();
  const noOrders = can(newOrders.replenish.permission) ? 'workOrder.empty' : 'workOrder.emptyForReceiver';
  useLinked('id', (id) => rowId.safeParse(Number(id)).success && open(Number(id)));

  return (
    <ListPage
      source={cabinetOrders.list}
      exportRoute={cabinetOrders.export}
      actions={[
        cabinets && { ...addAction(t, newOrders.replenish, () => show(<TypeDialog />)), label: t('workOrder.add') },
      ]}
      note={cabinets && <ScanField onFound={open} />}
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
      bulkActions={ofTicked}
      rowActions={(order) => {
        const { next, atCabinet } = actionsOf(order);
        const details = { label: t(atCabinet ? 'workOrder.perform' : 'workOrder.details'), run: () => open(order.id) };
        return atCabinet ? [details] : [...next, details];
      }}
      emptyHint={t(cabinets ? noOrders : 'slot.noCabinet')}
    />
  );
}
