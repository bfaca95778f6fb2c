import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Input } from 'antd';
import { products } from '@shared/catalogue/products';
import type { DeliveryLine } from '@shared/stock/stores';
import { useRead } from '@renderer/api/queries';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './stores.css';

/** A line as it is being typed. The contract ignores `key` and `packs`. */
type Draft = Partial<Record<keyof DeliveryLine | 'packs', number | string>> & { key: number };

export const firstLines = [{ key: 0 }] as unknown as DeliveryLine[];

const isBlank = ({ productId, quantity, price, batch }: Partial<DeliveryLine>) =>
  !productId && quantity == null && price == null && !batch;

/** A line that was added and never touched is not part of the delivery. */
export const filledLines = (lines: DeliveryLine[] = []) => lines.filter((line) => !isBlank(line));

interface LineProps {
  line: Draft;
  onChange: (changes: Partial<Draft>) => void;
  onRemove: () => void;
}

function Line({ line, onChange, onRemove }: LineProps) {
  const t = useT();
  const can = useCan();
  const id = Number(line.productId ?? 0);
  const product = useRead(products.get, { id }, { enabled: id > 0 && can(products.get), quiet: true }).data;
  const size = product?.packSize ?? 1;
  return (
    <tr>
      <td>
        <Picker
          from={products.options}
          aria-label={t('field.productId')}
          style={{ width: '100%' }}
          allowClear={false}
          value={id || null}
          onChange={(productId) => onChange({ productId: Number(productId), packs: undefined })}
        />
      </td>
      <td>
        <NumberInput
          aria-label={t('stores.packs')}
          disabled={size === 1}
          suffix={<small className="muted">{size > 1 && t('stores.packOf', { size })}</small>}
          value={line.packs}
          onChange={(packs) => onChange({ packs, quantity: typeof packs === 'number' ? packs * size : undefined })}
        />
      </td>
      <td>
        <NumberInput
          aria-label={t('field.quantity')}
          min={1}
          value={line.quantity}
          onChange={(quantity) => onChange({ quantity, packs: undefined })}
        />
      </td>
      <td>
        <NumberInput
          aria-label={t('stores.field.price')}
          placeholder={product?.price.toFixed(2)}
          value={line.price}
          onChange={(price) => onChange({ price })}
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
      <td>
        <Button type="text" aria-label={t('stores.removeLine')} icon={<DeleteOutlined />} onClick={onRemove} />
      </td>
    </tr>
  );
}

/** The products of a receipt or an opening balance. Typing packs fills in the pieces. */
export function DeliveryLines({ value = [], onChange }: { value?: Draft[]; onChange?: (lines: Draft[]) => void }) {
  const t = useT();
  const count = value.reduce((total, { quantity }) => total + (Number(quantity) || 0), 0);
  const add = () => onChange?.([...value, { key: (value.at(-1)?.key ?? 0) + 1 }]);
  return (
    <div>
      <table className="receipt-lines">
        <thead>
          <tr>
            <th>{t('field.productId')}</th>
            <th style={{ width: 84 }}>{t('stores.packs')}</th>
            <th style={{ width: 72 }}>{t('field.quantity')}</th>
            <th style={{ width: 90 }}>{t('stores.field.price')}</th>
            <th style={{ width: '15%' }}>{t('stores.field.batch')}</th>
            <td style={{ width: 34 }} aria-hidden />
          </tr>
        </thead>
        <tbody>
          {value.map((line) => (
            <Line
              key={line.key}
              line={line}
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
        <span className="muted">{t('stores.totalPieces', { count })}</span>
      </Flex>
    </div>
  );
}
