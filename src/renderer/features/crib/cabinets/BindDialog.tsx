import { products } from '@shared/crib/products';
import { slotPurposes, slots as routes, type SlotRow } from '@shared/crib/slots';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

/** Binds one slot, or several alike. It starts from the first one's settings. */
export function BindDialog({ slots }: { slots: readonly SlotRow[] }) {
  const t = useT();
  const [first] = slots;
  if (!first) return null;
  const { purpose, productId, orgId, occupantId, maxQty, threshold, usage } = first;
  const limits = maxQty > 0 ? { maxQty, threshold } : { maxQty: 10, threshold: 2 };

  return (
    <DialogForm
      compact
      route={routes.bind}
      title={t('slot.bindTitle')}
      lead={`${first.cabinetName} ${slots.map(({ position }) => position).join(', ')}`}
      initial={{
        slotIds: slots.map(({ id }) => id),
        versions: slots.map(({ version }) => version),
        purpose,
        productId,
        orgId,
        occupantId,
        ...limits,
      }}
      fields={(field, values) => [
        values.purpose === 'stock' &&
          field.picker('productId', products.options, { hint: productId ? t('slot.unbindHint') : undefined }),
        field.number('maxQty'),
        values.purpose === 'stock' && field.number('threshold'),
        usage === 'personal'
          ? field.picker('occupantId', lookups.users, { required: true })
          : field.picker('orgId', lookups.orgs, { placeholder: t('slot.everyone') }),
        field.choice('purpose', slotPurposes),
      ]}
      toInput={(values) => (values.purpose === 'stock' ? values : { ...values, threshold: 0 })}
    />
  );
}
