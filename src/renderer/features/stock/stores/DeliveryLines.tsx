// The table of a receipt or an opening balance, typed as a delivery note has it.
import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Form, Input, Select } from 'antd';
import { useEffect, useEffectEvent, useId, useLayoutEffect, useRef } from 'react';
import { barcodes } from '@shared/catalogue/barcodes';
import { products } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { bins } from '@shared/stock/bins';
import { deliveries, type AwaitedOrder } from '@shared/stock/deliveries';
import { call } from '@renderer/api/call';
import { useSupplierPrice } from '@renderer/features/catalogue/prices/supplier-price';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatUnitPrice } from '@renderer/kit/format';
import { beep } from '@renderer/kit/inputs/beep';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ScanInput } from '@renderer/kit/inputs/ScanInput';
import { useFirstField } from '@renderer/kit/use-first-field';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { unitsOf } from '@renderer/features/catalogue/units';
import { amountOfLine, isUndelivered, nextKey, piecesOf, withBox, withOrder, type Draft } from './delivery-drafts';
import { BinInput } from './placing';
import './stores.css';

interface LineProps {
  line: Draft;
  onChange: (changes: Partial<Draft>) => void;
}

function UnitChoice({ product, line, onChange }: LineProps & { product: Received<typeof products.get> }) {
  const t = useT();
  const { pack, piece } = unitsOf(product, t);
  if (product.packSize === 1) return piece;
  return (
    <Select
      aria-label={t('stores.unit')}
      style={{ width: '100%' }}
      popupMatchSelectWidth={false}
      value={line.unitSize ?? 1}
      options={[
        { value: 1, label: piece },
        { value: product.packSize, label: `${pack} ×${product.packSize}` },
      ]}
      // What an order offers is a number of pieces, whatever the unit.
      onChange={(unitSize) =>
        onChange({ unitSize, ...(line.offered && line.quantity && { quantity: Number(piecesOf(line)) / unitSize }) })
      }
    />
  );
}

type RowProps = LineProps & Pick<Props, 'storeroomId' | 'order'> & { onRemove: () => void };

function Line({ line, onChange, onRemove, storeroomId, order }: RowProps) {
  const t = useT();
  const can = useCan();
  const { quantity, amount, listPrice, unitSize = 1 } = line;
  const id = Number(line.productId ?? 0);
  const { data } = useRead(products.get, { id }, { enabled: id > 0 && can(products.get), quiet: true });
  const product = data?.id === id ? data : undefined;
  // The total under the table needs it.
  const notePrice = useEffectEvent((price?: number) => price !== listPrice && onChange({ listPrice: price }));
  const ordered = order?.lines.find(({ productId }) => productId === id);
  const named = Form.useWatch<string | undefined>('supplierName');
  const listed = useSupplierPrice(id, order?.supplierName ?? named);
  const usualPrice = ordered?.price || listed || product?.price;
  useEffect(() => void notePrice(usualPrice), [usualPrice, listPrice]);

  const worked = amountOfLine(line);
  const each =
    typeof amount === 'number' && typeof quantity === 'number' && quantity > 0
      ? amount / quantity
      : listPrice && listPrice * unitSize;
  return (
    <tr>
      <td>
        <Picker
          from={products.options}
          aria-label={t('field.productId')}
          style={{ width: '100%' }}
          allowClear={false}
          value={id || null}
          onChange={(productId) => onChange({ productId: Number(productId), unitSize: 1, offered: false })}
        />
      </td>
      {order && <td className="awaited">{id > 0 && (ordered?.open ?? 0)}</td>}
      <td>
        <NumberInput
          aria-label={t('field.quantity')}
          min={1}
          value={quantity}
          onChange={(typed) => onChange({ quantity: typed, offered: false })}
        />
      </td>
      <td>{product && <UnitChoice product={product} line={line} onChange={onChange} />}</td>
      <td>
        <NumberInput
          aria-label={t('stores.field.price')}
          placeholder={each === undefined ? undefined : formatUnitPrice(each)}
          value={line.price}
          onChange={(price) => onChange({ price, amount: undefined })}
        />
      </td>
      <td>
        <NumberInput
          aria-label={t('field.amount')}
          placeholder={worked === undefined ? undefined : formatMoney(worked)}
          value={amount}
          onChange={(typed) => onChange({ amount: typed, price: undefined })}
        />
      </td>
      <td>
        <Input
          aria-label={t('stores.field.batch')}
          autoComplete="off"
          value={line.batch}
          onChange={({ target }) => onChange({ batch: target.value })}
        />
      </td>
      {storeroomId !== undefined && (
        <td>
          <BinInput
            storeroomId={storeroomId}
            productId={id}
            value={String(line.bin ?? '')}
            onChange={(bin) => onChange({ bin })}
          />
        </td>
      )}
      <td>
        <Button type="text" aria-label={t('stores.removeLine')} icon={<DeleteOutlined />} onClick={onRemove} />
      </td>
    </tr>
  );
}

interface Props {
  /** Where the lines' bins are. It is 0 while it has yet to be chosen. Without it they have none. */
  storeroomId?: number;
  /** The order that the form's `purchaseOrderId` names. */
  order?: AwaitedOrder;
  /** A scanned order is put into that field. */
  takesOrders?: boolean;
  value?: Draft[];
  onChange?: (lines: Draft[]) => void;
}

export function DeliveryLines({ storeroomId, order, takesOrders, value = [], onChange }: Props) {
  const t = useT();
  const form = Form.useFormInstance();
  const id = useId();
  // A delivery begins with the scan of its order, which any other field would swallow.
  useFirstField(takesOrders ? id : '', 'input');
  const binsIn = useCan()(bins.place) ? storeroomId : undefined;
  const count = value.reduce((total, line) => total + (Number(piecesOf(line)) || 0), 0);
  const amounts = value.filter((line) => line.quantity !== undefined && !isUndelivered(line)).map(amountOfLine);
  const amount = amounts.reduce<number>((total, one) => total + (one ?? Number.NaN), 0);
  const add = () => onChange?.([...value, { key: nextKey(value) }]);
  // Scans can be answered faster than the form is drawn, so each builds on the lines that the last one left.
  const latest = useRef(value);
  useLayoutEffect(() => void (latest.current = value), [value]);
  // So can several lines learn their prices at once.
  const change = ({ key }: Draft, changes: Partial<Draft>) =>
    onChange?.((latest.current = latest.current.map((one) => (one.key === key ? { ...one, ...changes } : one))));
  async function takeScan(text: string) {
    const scanned: Received<typeof deliveries.scan> = takesOrders
      ? await call(deliveries.scan, { text })
      : { box: await call(barcodes.read, { text }) };
    if (scanned.box) latest.current = withBox(latest.current, scanned.box);
    else {
      form.setFieldValue('purchaseOrderId', scanned.order?.id);
      latest.current = withOrder(latest.current, scanned.order);
    }
    onChange?.(latest.current);
  }
  const addScan = (text: string) => takeScan(text).catch(() => beep('refusal'));
  return (
    <div id={id}>
      <ScanInput
        label={t(order ? 'receipt.scanBoxes' : takesOrders ? 'receipt.scanOrder' : 'barcode.scanToAdd')}
        style={{ marginBottom: 8 }}
        onScan={addScan}
        takesStrays
      />
      <table className="receipt-lines">
        <thead>
          <tr>
            <th>{t('field.productId')}</th>
            {order && <th className="awaited">{t('receipt.awaited')}</th>}
            <th style={{ width: 72 }}>{t('field.quantity')}</th>
            <th style={{ width: 104 }}>{t('stores.unit')}</th>
            <th style={{ width: 96 }}>{t('stores.field.price')}</th>
            <th style={{ width: 104 }}>{t('field.amount')}</th>
            <th style={{ width: 96 }}>{t('stores.field.batch')}</th>
            {binsIn !== undefined && <th style={{ width: 96 }}>{t('stores.field.bin')}</th>}
            <td style={{ width: 34 }} aria-hidden />
          </tr>
        </thead>
        <tbody>
          {value.map((line) => (
            <Line
              key={line.key}
              line={line}
              storeroomId={binsIn}
              order={order}
              onChange={(changes) => change(line, changes)}
              onRemove={() => onChange?.(value.filter((one) => one !== line))}
            />
          ))}
        </tbody>
      </table>
      <Flex justify="space-between" align="center">
        <Button icon={<PlusOutlined aria-hidden />} onClick={add}>
          {t('stores.addLine')}
        </Button>
        <Flex gap={16} className="muted">
          <span>{t('stores.totalPieces', { count })}</span>
          {amount > 0 && <span>{t('stores.totalAmount', { amount: formatMoney(amount) })}</span>}
        </Flex>
      </Flex>
    </div>
  );
}
