import { stockLookups } from '@shared/stock/lookups';
import { stores } from '@shared/stock/stores';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '../ledger/posting';
import { ToolLabels } from '../ledger/ToolLabels';
import { DeliveryLines, filledLines, firstLines } from './DeliveryLines';
import { WithStoreroom } from './Prepared';

export function ReceiveDialog() {
  const t = useT();
  const can = useCan();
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
            can('cutter:movement:backdate') &&
              field.dateTime('occurredAt', { hint: <PostingHint>{t('stores.lateHint')}</PostingHint> }),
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
