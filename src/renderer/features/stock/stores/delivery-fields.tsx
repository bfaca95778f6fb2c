// The fields of a form that brings one product's new tools from a supplier.
import { Flex } from 'antd';
import { suppliers } from '@shared/catalogue/suppliers';
import type { Translate } from '@shared/core/i18n/messages';
import type { Supply } from '@shared/stock/loading';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { formatMoney, formatUnitPrice } from '@renderer/kit/format';
import { EitherNumber } from '@renderer/kit/inputs/EitherNumber';
import { NameInput } from '@renderer/kit/inputs/NameInput';
import { NumberInput, type NumberInputProps } from '@renderer/kit/inputs/NumberInput';
import { useT } from '@renderer/state/i18n';
import { unitsOf, yuanFor } from '@renderer/features/catalogue/units';

type Product = Pick<Supply, 'price' | 'packSize' | 'packUnit' | 'pieceUnit' | 'supplierName'>;

/** A number of pieces, which can also be typed as packs. */
export function PackedQuantity({ product, ...input }: NumberInputProps & { product?: Product }) {
  const t = useT();
  const { pack, piece } = unitsOf(product ?? {}, t);
  const size = product?.packSize ?? 1;
  const { value, onChange } = input;
  const packs = typeof value === 'number' && value % size === 0 ? value / size : undefined;
  return (
    <Flex gap={8} align="center">
      <NumberInput {...input} min={1} suffix={piece} />
      {size > 1 && (
        <>
          =
          <NumberInput
            aria-label={t('stores.packs')}
            suffix={`${pack} ×${size}`}
            value={packs}
            placeholder={typeof value === 'number' ? String(Number((value / size).toFixed(2))) : undefined}
            onChange={(typed) =>
              onChange?.(typeof typed === 'number' && Number.isInteger(typed) ? typed * size : undefined)
            }
          />
        </>
      )}
    </Flex>
  );
}

/** Whom the tools come from, and what they cost. What is left empty shows what it will be. */
export function costFields(
  field: Pick<FieldBuilder<'supplierName' | 'price' | 'amount'>, 'custom'>,
  { quantity, price, amount }: { quantity?: number; price?: number | null; amount?: number | null },
  product: Product | undefined,
  t: Translate,
) {
  const each = typeof amount === 'number' && Number(quantity) > 0 ? amount / Number(quantity) : product?.price;
  const total = yuanFor(quantity, price ?? product?.price);
  return [
    field.custom('supplierName', <NameInput from={suppliers.options} placeholder={product?.supplierName} />),
    field.custom(
      'price',
      <EitherNumber
        other="amount"
        suffix={t('product.yuanPer', { unit: unitsOf(product ?? {}, t).piece })}
        placeholder={each === undefined ? t('tool.cataloguePrice') : formatUnitPrice(each)}
      />,
      { label: t('stores.field.price') },
    ),
    field.custom(
      'amount',
      <EitherNumber
        other="price"
        suffix={t('kit.yuan')}
        placeholder={total === undefined ? undefined : formatMoney(total)}
      />,
    ),
  ];
}
