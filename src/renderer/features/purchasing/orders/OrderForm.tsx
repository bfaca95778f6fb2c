import { App } from 'antd';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { suppliers } from '@shared/catalogue/suppliers';
import type { Sent } from '@shared/core/api/route';
import { needsApproval, priceField, purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders, type PurchaseOrderDetails } from '@shared/purchasing/orders';
import { submit, useRead } from '@renderer/api/queries';
import { yuanFor } from '@renderer/features/catalogue/units';
import { useRunner } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { recordAddress } from '@renderer/kit/RecordLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { OrderLines, type Offer } from './OrderLines';

type Form = Sent<typeof purchaseOrders.add>;

const formOf = ({ id, version, supplierId, promisedOn, note, lines }: PurchaseOrderDetails) => ({
  id,
  version,
  supplierId,
  promisedOn,
  note,
  lines: lines.map((line) => ({ productId: line.productId, quantity: line.quantity, promisedOn: line.promisedOn })),
});

/** What each line costs unless a price is typed, and what the order then comes to. */
function useOffers({ supplierId, lines = [] }: Partial<Form>, order?: PurchaseOrderDetails) {
  const saved = order && order.supplierId === supplierId ? order.lines : [];
  const ids = lines.map(({ productId }) => productId).filter((id) => !saved.some((line) => line.productId === id));
  const asked = { supplierId: supplierId ?? undefined, ids: ids.length > 0 ? ids : undefined };
  const { data } = useRead(purchaseOrders.offers, asked, { keepPrevious: true });
  const offers = new Map([...(data?.offers ?? []), ...saved].map((offer: Offer) => [offer.productId, offer]));
  const priced = lines.map(({ productId, quantity, price }) => ({
    quantity,
    price: price ?? offers.get(productId)?.price,
  }));
  const amount = priced.reduce((sum, { quantity, price }) => sum + (yuanFor(quantity, price) ?? 0), 0);
  const prices = priced.flatMap(({ price }) => price ?? []);
  const isAbove = !!data && needsApproval(Number(amount.toFixed(2)), prices, data.approvalAbove);
  return { offers, amount, isAbove, withTax: data?.withTax ?? null };
}

/** Enter only saves a draft: placing an order takes its own button. */
export function OrderForm({ order, start }: { order?: PurchaseOrderDetails; start?: Partial<Form> }) {
  const t = useT();
  const can = useCan();
  const navigate = useNavigate();
  const { message } = App.useApp();
  const runner = useRunner();
  const [initial] = useState<Partial<Form>>({ lines: [], ...(order ? formOf(order) : start), draft: true });
  const [values, setValues] = useState(initial);
  const { offers, amount, isAbove, withTax } = useOffers(values, order);
  const route = (order ? purchaseOrders.edit : purchaseOrders.add) as typeof purchaseOrders.add;
  const isPlaced = !!order?.placedAt;
  const mustAsk = isAbove && !can(purchaseOrders.approve);

  const outcome = ({ code, status }: PurchaseOrderDetails) =>
    t('purchaseOrder.fact', { label: code, value: t(purchaseOrderStatuses.label(status)) });
  const open = ({ id }: PurchaseOrderDetails) => void (order ?? navigate(recordAddress('purchaseOrder', id)));
  const label = t(mustAsk ? 'purchaseOrder.submit' : 'purchaseOrder.place');
  async function place(input: Form, close: () => void) {
    const saved = await submit(route, { ...input, draft: false });
    message.success(outcome(saved));
    close();
    open(saved);
  }

  const total = values.lines?.length ? t('purchaseOrder.total', { amount: formatMoney(amount) }) : '';
  return (
    <DialogForm
      route={route}
      shortLabels
      width={1000}
      title={order ? t('purchaseOrder.editTitle', { code: order.code }) : t('purchaseOrder.new')}
      lead={isPlaced && t(mustAsk ? 'purchaseOrder.placedAbove' : 'purchaseOrder.placedLead')}
      initial={initial}
      onEdit={setValues}
      okText={isPlaced ? undefined : t('purchaseOrder.saveDraft')}
      otherButton={
        isPlaced || !can(purchaseOrders.place)
          ? undefined
          : { label, run: (input, close) => runner.start({ label, run: () => place(input, close) }) }
      }
      success={outcome}
      onDone={open}
      fields={(field) => [
        field.picker('supplierId', suppliers.options, { disabled: isPlaced }),
        field.date('promisedOn'),
        field.custom(
          'lines',
          <OrderLines offers={offers} priceLabel={t(`purchaseOrder.field.${priceField(withTax)}`)} summary={total} />,
          { wide: true },
        ),
        field.note('note', { hint: t('purchaseOrder.noteHint') }),
      ]}
    />
  );
}
