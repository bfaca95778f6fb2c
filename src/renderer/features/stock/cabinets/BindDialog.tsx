import { products } from '@shared/catalogue/products';
import { rule } from '@shared/core/api/values';
import { slotPurposes, slots as routes, type SlotRow } from '@shared/stock/slots';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { offerToEmpty } from './occupied';
import { namesOf } from './slot-text';

/** Binding needs a product. Without one the route would unbind, which is an action of its own. */
const binding = {
  ...routes.bind,
  input: routes.bind.input.refine(
    (form) => form.purpose !== 'stock' || form.productId !== null,
    rule('input.required', { field: 'productId' }),
  ),
};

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
      route={binding}
      title={t('slot.bindTitle')}
      lead={namesOf(slots)}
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
        field.choice('purpose', slotPurposes, { required: true }),
        values.purpose === 'stock' && field.picker('productId', products.options, { required: true }),
        field.number('maxQty', { min: 1 }),
        values.purpose === 'stock' && field.number('threshold', { hint: t('slot.thresholdHint') }),
        usage === 'personal'
          ? field.picker('occupantId', lookups.users, { required: true })
          : field.picker('orgId', lookups.orgs, { placeholder: t('slot.everyone') }),
      ]}
      toInput={(values) => (values.purpose === 'stock' ? values : { ...values, threshold: 0 })}
      remedy={offerToEmpty}
    />
  );
}
