import type { suppliers } from '@shared/catalogue/suppliers';
import { taxBasis, taxSides } from '@shared/catalogue/tax';
import type { ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useCan } from '@renderer/state/account';
import { useTaxBasis } from '../prices/tax-basis';

/** The first tax rate asks what the factory's amounts mean. */
export function useSupplierFields(): ResourceFields<typeof suppliers> {
  const basis = useTaxBasis();
  const asks = useCan()(taxBasis.say) && basis?.side === null;
  return (t) =>
    (field, { id, taxRate }) => [
      field.text('name', { wide: true }),
      field.text('contact'),
      field.text('phone'),
      field.text('address', { wide: true }),
      field.number('leadDays'),
      field.number('taxRate', {
        placeholder: basis?.side ? t('supplier.usualFigure', { value: basis.usualRate }) : undefined,
      }),
      asks &&
        !!taxRate &&
        field.choice('taxBasis', taxSides, {
          wide: true,
          required: true,
          hint: `${t('tax.question')} ${t('supplier.firstRate')}`,
        }),
      field.flag('consigned', { wide: true, hint: t('supplier.consignedHint') }),
      field.note('note'),
      !!id && field.flag('enabled', { wide: true, hint: t('supplier.enabledHint') }),
    ];
}
