// What the dialogs that take a supplier's new tools have in common, once a factory places purchase orders.
import { Alert, Button, Flex, Select } from 'antd';
import { useRef, type MouseEvent } from 'react';
import { acceptances, type Acceptance, type AwaitedOrder } from '@shared/stock/deliveries';
import type { ApiError } from '@renderer/api/error';
import { useT } from '@renderer/state/i18n';

const plain = (name: string) => name.normalize('NFKC').replace(/\s/g, '').toLowerCase();

/** The orders that await one of these products from whoever delivers it. */
export const ordersFor = (
  orders: readonly AwaitedOrder[],
  productIds: readonly unknown[],
  supplierName?: string | null,
) =>
  orders.filter((order) =>
    order.lines.some(
      ({ productId, isUsual }) =>
        productIds.includes(productId) && (supplierName ? plain(supplierName) === plain(order.supplierName) : isUsual),
    ),
  );

interface Props {
  orders: readonly AwaitedOrder[];
  /** Pointed out while none is chosen. */
  likely: readonly AwaitedOrder[];
  /** Before the form hears of the choice. */
  onChoose?: (order?: AwaitedOrder) => void;
  id?: string;
  value?: number | null;
  onChange?: (id: number | null) => void;
}

const mostPointedOut = 3;

export function OrderChoice({ orders, likely, onChoose, id, value, onChange }: Props) {
  const t = useT();
  function choose(chosen?: number) {
    onChoose?.(orders.find((order) => order.id === chosen));
    onChange?.(chosen ?? null);
  }
  const options = orders.map(({ id: orderId, code, supplierName, promisedOn }) => ({
    value: orderId,
    label: [code, supplierName, promisedOn && t('receipt.promisedFor', { promisedOn })].filter(Boolean).join(' · '),
  }));
  const buttons = likely.slice(0, mostPointedOut).map((order) => (
    <Button key={order.id} size="small" onClick={() => choose(order.id)}>
      {t('receipt.receiveAgainst', { code: order.code })}
    </Button>
  ));
  return (
    <Flex vertical gap={8}>
      <Select
        id={id}
        allowClear
        showSearch={{ optionFilterProp: 'label' }}
        placeholder={t('receipt.noOrder')}
        labelRender={({ label }) => label ?? t('receipt.notAwaited')}
        options={options}
        value={value ?? undefined}
        onChange={choose}
      />
      {!value && likely.length > 0 && (
        <Alert
          type="warning"
          showIcon
          title={
            <Flex wrap gap={8} align="center">
              {t('receipt.stillAwaited')}
              {buttons}
            </Flex>
          }
        />
      )}
    </Flex>
  );
}

/** Lets a form say yes where its delivery differs from the order. Any edit takes those answers back. */
export function useAcceptances() {
  const t = useT();
  const given = useRef<Partial<Record<Acceptance, boolean>>>({});
  function remedy({ reply }: ApiError, _dismiss: () => void, sendAgain: () => void) {
    const asked = acceptances.find((name) => reply.fields?.[name]);
    if (!asked) return null;
    const accept = ({ detail: clicks }: MouseEvent) => {
      // The second click of a double click would answer the next question unread.
      if (clicks > 1) return;
      given.current[asked] = true;
      sendAgain();
    };
    return (
      <Button style={{ alignSelf: 'flex-start' }} onClick={accept}>
        {t(`field.${asked}`)}
      </Button>
    );
  }
  return { accepted: () => given.current, asking: { remedy, onEdit: () => void (given.current = {}) } };
}
