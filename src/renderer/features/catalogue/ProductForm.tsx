import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { supplierPrices } from '@shared/catalogue/prices';
import { productKinds, products, toolMaterials } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import type { Received, Sent } from '@shared/core/api/route';
import { dictionaryEntries } from '@shared/system/dictionaries';
import { useRead } from '@renderer/api/queries';
import { DialogForm, type FieldsOf } from '@renderer/kit/form/DialogForm';
import { formatUnitPrice } from '@renderer/kit/format';
import { EitherNumber } from '@renderer/kit/inputs/EitherNumber';
import { NameInput } from '@renderer/kit/inputs/NameInput';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { TwinNotice } from './merging/TwinNotice';
import { sizeInputs, SizeSummary, SpecificationInput, withEmptySizes } from './size-fields';
import { unitsOf } from './units';

type Product = Received<typeof products.get>;
type Input = Sent<typeof products.add>;

const suggestionsIn = (words: string) => words.split(',').map((word) => ({ value: word, label: word }));

/** The form names the category and the brand, and shows only the contact that is the product's own. */
const valuesOf = (product: Product): Input => ({
  ...product,
  categoryId: null,
  brandId: null,
  price: product.price || undefined,
  calibrationMonths: product.calibrationMonths || undefined,
  supplierContact: product.ownContact,
});

/** A price or an interval that is left out would stay as it was, so an emptied one is sent as 0. */
const toInput = ({ price, packPrice, ...values }: Partial<Input>) => ({
  ...withEmptySizes(values),
  price: price ?? 0,
  calibrationMonths: values.calibrationMonths ?? 0,
  packPrice,
  isAnother: !!values.isAnother,
});

/** The tool materials that the form suggests. Read by the page, so that a new product starts with the default one. */
export const useMaterials = () => useRead(dictionaryEntries, { dictType: toolMaterials }, { quiet: true }).data ?? [];

/** Adds a product, or edits the one that is given. */
export function ProductForm({ product }: { product?: Product }) {
  const t = useT();
  const can = useCan();
  const materials = useMaterials();
  const material = materials.find(({ isDefault }) => isDefault === 'Y')?.dictValue;

  const asked = { enabled: !!product && can(supplierPrices.list), quiet: true };
  const offers = useRead(supplierPrices.list, { productId: product?.id, pageSize: 100 }, asked).data?.rows ?? [];
  const isPriceKept = ({ price, packPrice }: Partial<Input>) => (price ?? 0) === product?.price && packPrice == null;
  /** Another supplier brings its own price, unless one is typed. */
  const isOtherSupplier = ({ supplierName }: Partial<Input>) => !!product && supplierName !== product.supplierName;

  function priceHint(values: Partial<Input>) {
    if (!product || !values.supplierName) return undefined;
    if (!isPriceKept(values)) return t('supplierPrice.becomesListed');
    const listed = isOtherSupplier(values) && offers.find((one) => one.supplierName === values.supplierName)?.price;
    return !!listed && t('supplierPrice.takesListed', { price: formatUnitPrice(listed) });
  }

  const fields: FieldsOf<Input> = (field, values) => {
    const { kind, price, packPrice, supplierName } = values;
    const packSize = Number(values.packSize) || 1;
    const { pack, piece } = unitsOf(values, t);
    const worked = (value: unknown, factor: number) =>
      typeof value === 'number' ? formatUnitPrice(value * factor) : undefined;
    const perUnit = (unit: string) => t('product.yuanPer', { unit });

    return [
      field.text('productName'),
      field.custom('specification', <SpecificationInput placeholder={t('product.sizeOrCode')} />, {
        hint: <SizeSummary />,
      }),
      field.text('materialCode', { placeholder: t('product.codeGiven') }),
      field.choice('kind', productKinds, { hint: kind === 'lent' && t('product.lentHint') }),
      kind === 'lent' && field.number('calibrationMonths', { hint: t('product.calibrationHint') }),
      field.custom(
        'categoryName',
        <NameInput from={categories.options} mayAdd={can(categories.add)} placeholder={t('kit.pickOrType')} />,
      ),
      field.custom(
        'brandName',
        <NameInput from={brands.options} mayAdd={can(brands.add)} placeholder={t('kit.pickOrType')} />,
      ),
      field.custom('isAnother', <TwinNotice typed={{ ...values, id: product?.id }} />, { wide: true }),
      field.custom('supplierName', <NameInput from={suppliers.options} placeholder={t('kit.pickOrType')} />),
      field.number('minStock', { suffix: piece, hint: t('product.minStockHint') }),
      field.number('packSize', { min: 1, suffix: `${piece}/${pack}` }),
      field.custom(
        'price',
        <EitherNumber other="packPrice" suffix={perUnit(piece)} placeholder={worked(packPrice, 1 / packSize)} />,
        { hint: priceHint(values) },
      ),
      packSize > 1 && field.custom('packUnit', <SuggestInput suggestions={suggestionsIn(t('product.packUnits'))} />),
      (packSize > 1 || packPrice != null) &&
        field.custom(
          'packPrice',
          <EitherNumber other="price" suffix={perUnit(pack)} placeholder={worked(price, packSize)} />,
        ),

      ...field.more([
        ...sizeInputs(field, t),
        field.custom(
          'material',
          <SuggestInput
            suggestions={materials.map(({ dictValue, dictLabel }) => ({ value: dictValue, label: dictLabel }))}
          />,
        ),
        field.custom('pieceUnit', <SuggestInput suggestions={suggestionsIn(t('product.pieceUnits'))} />),
        (!!supplierName || !!product?.ownContact) &&
          field.text('supplierContact', { placeholder: t('product.suppliersOwn') }),
        kind !== 'consumable' && field.number('loanDays'),
        !(kind === 'lent' && values.calibrationMonths) && field.flag('marked', { hint: t('product.markedHint') }),
        field.flag('auditExempt', { hint: t('product.auditExemptHint') }),
        product && field.flag('enabled'),
        field.image('picture'),
      ]),
    ];
  };

  return (
    <DialogForm
      route={(product ? products.edit : products.add) as typeof products.add}
      title={t(product ? 'kit.editTitle' : 'kit.addTitle', { subject: t('product.title') })}
      shortLabels
      fields={fields}
      initial={product ? valuesOf(product) : { material, kind: 'returnable', loanDays: 7, packSize: 1, minStock: 0 }}
      toInput={(values) => ({
        ...toInput(values),
        ...(isOtherSupplier(values) && isPriceKept(values) && { price: undefined }),
      })}
      success={() => t(product ? 'kit.edited' : 'kit.added')}
    />
  );
}
