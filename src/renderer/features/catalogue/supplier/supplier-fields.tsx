import type { suppliers } from '@shared/catalogue/suppliers';
import { taxBasis, taxSides } from '@shared/catalogue/tax';
import { NumberInput, type NumberInputProps } from '@renderer/kit/inputs/NumberInput';
import type { ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useCan } from '@renderer/state/account';
import { useTaxBasis } from '../prices/tax-basis';

/** A figure that is left out would stay as it was, so an emptied one is sent as null. */
const OwnFigure = ({
  onChange,
  ...input
}: Omit<NumberInputProps, 'onChange'> & { onChange?: (value: unknown) => void }) => (
  <NumberInput {...input} onChange={(value) => onChange?.(value ?? null)} />
);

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
      field.custom('leadDays', <OwnFigure />),
      field.custom(
        'taxRate',
        <OwnFigure placeholder={basis?.side ? t('supplier.usualFigure', { value: basis.usualRate }) : undefined} />,
      ),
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
