// The table of a receipt or an opening balance, typed as a delivery note has it.
import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Input, Select } from 'antd';
import { useEffect, useEffectEvent, useRef } from 'react';
import { barcodes } from '@shared/catalogue/barcodes';
import { products } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { bins } from '@shared/stock/bins';
import type { DeliveryLine } from '@shared/stock/stores';
import { call } from '@renderer/api/call';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatUnitPrice } from '@renderer/kit/format';
import { beep } from '@renderer/kit/inputs/beep';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ScanInput } from '@renderer/kit/inputs/ScanInput';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { unitsOf, yuanFor } from '@renderer/features/catalogue/units';
import { BinInput } from './placing';
import './stores.css';

/** A line as it is being typed. `quantity` and `price` are in its unit, which holds `unitSize` pieces. */
type Draft = Partial<Record<keyof DeliveryLine, number | string>> & {
  key: number;
  unitSize?: number;
  /** The product's price for a piece. */
  listPrice?: number;
};

export const firstLines = [{ key: 0 }] as unknown as DeliveryLine[];

const isBlank = ({ productId, quantity, price, amount, batch, bin }: Draft) =>
  !productId && (quantity ?? price ?? amount) == null && !batch && !bin;

const piecesOf = ({ quantity, unitSize = 1 }: Draft) =>
  typeof quantity === 'number' ? Number((quantity * unitSize).toFixed(6)) : quantity;

function amountOfLine(line: Draft) {
  const { quantity, price, amount, listPrice } = line;
  if (amount !== undefined) return typeof amount === 'number' ? amount : undefined;
  return price === undefined ? yuanFor(piecesOf(line), listPrice) : yuanFor(quantity, price);
}

/** In pieces, and without the lines that were added and never touched. */
export const linesToSend = (lines: DeliveryLine[] = []) =>
  (lines as Draft[])
    .filter((line) => !isBlank(line))
    .map((line) => {
      const { productId, quantity, price, amount, batch, bin, unitSize = 1 } = line;
      // A pack's price need not divide among its pieces, so it goes as the amount.
      const ofPacks = unitSize > 1 ? yuanFor(quantity, price) : undefined;
      const cost = ofPacks === undefined ? { price, amount } : { amount: ofPacks };
      return { productId, quantity: piecesOf(line), batch, bin, ...cost } as DeliveryLine;
    });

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
      onChange={(unitSize) => onChange({ unitSize })}
    />
  );
}

function Line({ line, onChange, onRemove, storeroomId }: LineProps & { onRemove: () => void; storeroomId?: number }) {
  const t = useT();
  const can = useCan();
  const { quantity, amount, listPrice, unitSize = 1 } = line;
  const id = Number(line.productId ?? 0);
  const { data } = useRead(products.get, { id }, { enabled: id > 0 && can(products.get), quiet: true });
  const product = data?.id === id ? data : undefined;
  // The total under the table needs it.
  const notePrice = useEffectEvent((price?: number) => price !== listPrice && onChange({ listPrice: price }));
  useEffect(() => void notePrice(product?.price), [product?.price, listPrice]);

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
          onChange={(productId) => onChange({ productId: Number(productId), unitSize: 1 })}
        />
      </td>
      <td>
        <NumberInput
          aria-label={t('field.quantity')}
          min={1}
          value={quantity}
          onChange={(typed) => onChange({ quantity: typed })}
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

/** Adds a scan's pieces to the line of its product and batch, or else starts one. */
function withScan(lines: readonly Draft[], { productId, quantity, batch }: Received<typeof barcodes.read>): Draft[] {
  const same = lines.find((line) => line.productId === productId && (line.batch ?? '') === batch);
  if (!same)
    return [
      ...lines.filter((line) => !isBlank(line)),
      { key: (lines.at(-1)?.key ?? 0) + 1, productId, quantity, batch },
    ];
  const more = { ...same, quantity: (Number(same.quantity) || 0) + quantity / (same.unitSize ?? 1) };
  return lines.map((line) => (line === same ? more : line));
}

interface Props {
  /** Where the lines' bins are. It is 0 while it has yet to be chosen. Without it they have none. */
  storeroomId?: number;
  value?: Draft[];
  onChange?: (lines: Draft[]) => void;
}

export function DeliveryLines({ storeroomId, value = [], onChange }: Props) {
  const t = useT();
  const binsIn = useCan()(bins.place) ? storeroomId : undefined;
  const count = value.reduce((total, line) => total + (Number(piecesOf(line)) || 0), 0);
  const amounts = value.filter((line) => line.quantity !== undefined).map(amountOfLine);
  const amount = amounts.reduce<number>((total, one) => total + (one ?? Number.NaN), 0);
  const add = () => onChange?.([...value, { key: (value.at(-1)?.key ?? 0) + 1 }]);
  // Scans can be answered faster than the form is drawn, so each builds on the lines that the last one left.
  const latest = useRef(value);
  useEffect(() => void (latest.current = value), [value]);
  const addScan = (text: string) =>
    call(barcodes.read, { text }).then(
      (scanned) => onChange?.((latest.current = withScan(latest.current, scanned))),
      () => beep('refusal'),
    );
  return (
    <div>
      <ScanInput label={t('barcode.scanToAdd')} style={{ marginBottom: 8 }} onScan={addScan} takesStrays />
      <table className="receipt-lines">
        <thead>
          <tr>
            <th>{t('field.productId')}</th>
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
              onChange={(changes) => onChange?.(value.map((one) => (one === line ? { ...line, ...changes } : one)))}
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
