import { supplierPrices } from '@shared/catalogue/prices';
import { products, productTitle } from '@shared/catalogue/products';
import { supplierHeading, suppliers } from '@shared/catalogue/suppliers';
import { splitTax, taxSides, type TaxSide } from '@shared/catalogue/tax';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Sent } from '@shared/core/api/route';
import { useState } from 'react';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatUnitPrice } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { unitsOf } from '../units';
import { useTaxBasis } from './tax-basis';

export type Offer = ReceivedRow<typeof supplierPrices.list>;
type Input = Partial<Sent<typeof supplierPrices.save>>;

interface Props {
  /** The row whose price changes. Without it a price is added, for whichever of the two is given. */
  offer?: Offer;
  supplierId?: number;
  productId?: number;
}

function Fields({ offer, side, usualRate, ...given }: Props & { side: TaxSide | null; usualRate: number }) {
  const t = useT();
  const initial: Input = {
    supplierId: offer?.supplierId ?? given.supplierId,
    productId: offer?.productId ?? given.productId,
    supplierCode: offer?.supplierCode,
    leadDays: offer?.ownLeadDays,
    quoted: side,
  };
  const [{ supplierId = 0, productId = 0 }, setTyped] = useState(initial);
  const supplier = useRead(supplierHeading, { supplierId }, { enabled: !!supplierId, quiet: true }).data;
  const product = useRead(products.list, { productId }, { enabled: !!productId, quiet: true }).data?.rows[0];
  const { piece, pack } = unitsOf(product ?? {}, t);
  const size = product?.packSize ?? 1;

  function workedOut({ price, perPack, quoted }: Input) {
    if (!side || !supplier || typeof price !== 'number') return undefined;
    const stored = Math.round((price * 10_000) / (perPack ? size : 1));
    const parts = splitTax(stored, (supplier.taxRate ?? usualRate) * 100, quoted === 'gross');
    const [net = '', tax = '', gross = ''] = [parts.net, parts.tax, parts.gross].map((one) =>
      formatUnitPrice(one / 10_000),
    );
    return t('supplierPrice.worked', { piece, net, tax, gross });
  }

  return (
    <DialogForm
      route={supplierPrices.save}
      title={t(offer ? 'supplierPrice.changeTitle' : 'supplierPrice.add')}
      compact
      shortLabels
      lead={offer && <strong>{`${productTitle(offer)} · ${offer.supplierName}`}</strong>}
      initial={initial}
      onEdit={setTyped}
      // Left out, they would stay as they are, which is right only where the form did not show them.
      toInput={(values) => (offer ? { ...values, leadDays: values.leadDays ?? null } : values)}
      fields={(field, values) => [
        !initial.supplierId && field.picker('supplierId', suppliers.options),
        !initial.productId && field.picker('productId', products.options),
        field.number('price', {
          required: !offer,
          suffix: t('product.yuanPer', { unit: values.perPack ? pack : piece }),
          placeholder:
            offer?.price && !values.perPack && values.quoted === side ? formatUnitPrice(offer.price) : undefined,
          hint:
            workedOut(values) ??
            (!!supplierId && product?.supplierId === supplierId && t('supplierPrice.alsoProducts')),
        }),
        side && field.choice('quoted', taxSides),
        size > 1 && field.flag('perPack', { hint: t('supplierPrice.packOf', { size, piece, pack }) }),
        field.date('validFrom', { hint: t('supplierPrice.today') }),
        field.text('supplierCode'),
        field.number('leadDays', {
          placeholder: supplier && t('supplier.usualFigure', { value: supplier.usualLeadDays }),
        }),
      ]}
    />
  );
}

export function PriceForm(props: Props) {
  const basis = useTaxBasis();
  return basis && <Fields {...props} side={basis.side} usualRate={basis.usualRate} />;
}
