// The dialogs that bring new tools onto the books.
import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Input } from 'antd';
import { products } from '@shared/catalogue/products';
import { stockLookups } from '@shared/stock/lookups';
import { openingStatuses, stores, type DeliveryLine } from '@shared/stock/stores';
import { toolConditions, toolStatuses } from '@shared/stock/tool-flow';
import { lookups } from '@shared/system/lookups';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint, useBackdateField } from '../ledger/posting';
import { ToolLabels } from '../ledger/ToolLabels';
import { WithStoreroom } from './WithFreshData';
import './stores.css';

/** A line as it is being typed. The contract ignores `key` and `packs`. */
type Draft = Partial<Record<keyof DeliveryLine | 'packs', number | string>> & { key: number };

const firstLines = [{ key: 0 }] as unknown as DeliveryLine[];

const isBlank = ({ productId, quantity, price, batch }: Partial<DeliveryLine>) =>
  !productId && quantity == null && price == null && !batch;

/** A line that was added and never touched is not part of the delivery. */
const filledLines = (lines: DeliveryLine[] = []) => lines.filter((line) => !isBlank(line));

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
function DeliveryLines({ value = [], onChange }: { value?: Draft[]; onChange?: (lines: Draft[]) => void }) {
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

export function ReceiveDialog() {
  const t = useT();
  const backdate = useBackdateField(t('stores.lateHint'));
  const { show } = usePage();
  const title = t('stores.receiveTitle');
  return (
    <WithStoreroom title={title}>
      {(storeroomId) => (
        <DialogForm
          route={stores.receive}
          title={title}
          okText={t('action.receive')}
          initial={{ storeroomId, lines: firstLines }}
          toInput={(values) => ({ ...values, lines: filledLines(values.lines) })}
          fields={(field) => [
            field.picker('storeroomId', stockLookups.storerooms),
            field.text('supplierName', { placeholder: t('stores.usualSupplier') }),
            field.text('note', { label: t('stores.deliveryNote') }),
            backdate(field),
            field.custom('lines', <DeliveryLines />, { label: '', wide: true }),
          ]}
          success={({ tools, place, value }) =>
            t('stores.received', { count: tools.length, place, value: formatMoney(value) })
          }
          onDone={({ labels }) => labels.length > 0 && show(<ToolLabels tools={labels} />)}
        />
      )}
    </WithStoreroom>
  );
}

export function OpeningDialog() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();
  return (
    <DialogForm
      route={stores.opening}
      title={t('action.opening')}
      lead={t('stores.openingLead')}
      initial={{ status: 'unused', condition: 'new', orgId: user.deptId, lines: firstLines }}
      toInput={({ slotId, storeroomId, holderId, orgId, lines, ...values }) => ({
        ...values,
        ...{ unused: { slotId, storeroomId }, inUse: { holderId }, grinding: { orgId } }[values.status ?? 'unused'],
        lines: filledLines(lines),
      })}
      fields={(field, { status }) => [
        field.choice('status', toolStatuses, { only: openingStatuses, wide: true }),
        status === 'unused' &&
          field.picker('storeroomId', stockLookups.storerooms, { placeholder: t('stores.either') }),
        status === 'unused' && field.picker('slotId', stockLookups.slots.unused, { placeholder: t('stores.either') }),
        status === 'inUse' && field.picker('holderId', lookups.users, { required: true }),
        status === 'grinding' && field.picker('orgId', lookups.orgs, { required: true }),
        field.choice('condition', toolConditions),
        can('cutter:movement:backdate') &&
          field.dateTime('occurredAt', { label: t('stores.asOf'), hint: <PostingHint /> }),
        field.custom('lines', <DeliveryLines />, { label: '', wide: true }),
        field.text('note', { wide: true }),
      ]}
      success={({ tools, place }) => t('stores.opened', { count: tools.length, place })}
      onDone={({ labels }) => labels.length > 0 && show(<ToolLabels tools={labels} />)}
    />
  );
}
