// The table of an order's form.
import { DeleteOutlined } from '@ant-design/icons';
import { Button, Flex, Form } from 'antd';
import { useState } from 'react';
import { products, productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { unitPrice } from '@shared/core/api/values';
import type { PurchaseOrderLine, purchaseOrders } from '@shared/purchasing/orders';
import { unitsOf, yuanFor } from '@renderer/features/catalogue/units';
import { formatMoney, formatUnitPrice } from '@renderer/kit/format';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';
import './orders.css';

/** A line as it is being typed. Without a price it keeps the one that shows in grey. */
export interface TypedLine {
  productId: number;
  quantity?: number | string;
  price?: number | string;
  promisedOn?: string | null;
}

export type Offer = Received<typeof purchaseOrders.offers>['offers'][number] &
  Partial<Pick<PurchaseOrderLine, 'received'>>;

interface LineProps {
  line: TypedLine;
  offer: Offer | undefined;
  isNew: boolean;
  /** The form has been refused for its lines. */
  isRefused: boolean;
  onChange: (changes: Partial<TypedLine>) => void;
  onRemove: () => void;
}

function Line({ line, offer, isNew, isRefused, onChange, onRemove }: LineProps) {
  const t = useT();
  const { quantity, price, promisedOn } = line;
  const amount = yuanFor(quantity, price ?? offer?.price);
  const units = offer && unitsOf(offer, t);
  const packSize = offer?.packSize ?? 1;
  const isBroken = typeof quantity === 'number' && quantity % packSize !== 0;
  return (
    <tr>
      <td>
        {offer ? productTitle(offer) : '…'}
        <small>
          {packSize > 1 && (
            <span className={isBroken ? 'order-late' : 'muted'}>
              {t(isBroken ? 'purchaseOrder.brokenPack' : 'purchaseOrder.pack', { ...units, packSize })}
            </span>
          )}
          {!!offer?.received && <span className="muted">{t('purchaseOrder.come', { total: offer.received })}</span>}
        </small>
      </td>
      <td>
        <NumberInput
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- its product has just been chosen
          autoFocus={isNew}
          aria-label={t('field.quantity')}
          min={1}
          status={isRefused && !(Number.isInteger(quantity) && Number(quantity) > 0) ? 'error' : undefined}
          suffix={units?.piece}
          value={quantity}
          onChange={(typed) => onChange({ quantity: typed })}
        />
      </td>
      <td>
        <NumberInput
          aria-label={t('purchaseOrder.field.price')}
          placeholder={offer && formatUnitPrice(offer.price)}
          status={isRefused && price !== undefined && !unitPrice.safeParse(price).success ? 'error' : undefined}
          value={price}
          onChange={(typed) => onChange({ price: typed })}
        />
      </td>
      <td className="order-figure">{amount === undefined ? '' : formatMoney(amount)}</td>
      <td>
        <DateInput
          aria-label={t('purchaseOrder.ownDay')}
          value={promisedOn}
          onChange={(day) => onChange({ promisedOn: day })}
        />
      </td>
      <td>
        <Button
          type="text"
          aria-label={t('stores.removeLine')}
          icon={<DeleteOutlined />}
          disabled={!!offer?.received}
          onClick={onRemove}
        />
      </td>
    </tr>
  );
}

interface Props {
  offers: ReadonlyMap<number, Offer>;
  priceLabel: string;
  /** Under the table. */
  summary: string;
  value?: TypedLine[];
  onChange?: (lines: TypedLine[]) => void;
}

export function OrderLines({ offers, priceLabel, summary, value = [], onChange }: Props) {
  const t = useT();
  const { status } = Form.Item.useStatus();
  const [chosen, setChosen] = useState(0);
  function add(productId: number) {
    setChosen(productId);
    // Choosing a listed product again moves its line to the end, where the new ones are.
    const line = value.find((one) => one.productId === productId) ?? { productId };
    onChange?.([...value.filter((one) => one !== line), line]);
  }
  return (
    // So that only the boxes that are wrong turn red.
    <Form.Item noStyle validateStatus="">
      {value.length > 0 && (
        <table className="order-lines">
          <thead>
            <tr>
              <th>{t('field.productId')}</th>
              <th style={{ width: 112 }}>{t('field.quantity')}</th>
              <th style={{ width: 104 }}>{priceLabel}</th>
              <th style={{ width: 100 }} className="order-figure">
                {t('field.amount')}
              </th>
              <th style={{ width: 144 }}>{t('purchaseOrder.ownDay')}</th>
              <td style={{ width: 36 }} aria-hidden />
            </tr>
          </thead>
          <tbody>
            {value.map((line) => (
              <Line
                key={line.productId}
                line={line}
                offer={offers.get(line.productId)}
                isRefused={status === 'error'}
                isNew={line.productId === chosen}
                onChange={(changes) => onChange?.(value.map((one) => (one === line ? { ...line, ...changes } : one)))}
                onRemove={() => onChange?.(value.filter((one) => one !== line))}
              />
            ))}
          </tbody>
        </table>
      )}
      <Flex justify="space-between" align="center" gap={16}>
        <Picker
          from={products.options}
          aria-label={t('purchaseOrder.addProduct')}
          placeholder={t('purchaseOrder.addProduct')}
          style={{ width: 300, flex: 'none' }}
          value={null}
          onChange={(productId) => productId && add(Number(productId))}
        />
        <span role="status">{summary}</span>
      </Flex>
    </Form.Item>
  );
}
