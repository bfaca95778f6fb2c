import { brands } from '@shared/crib/brands';
import { categories } from '@shared/crib/categories';
import { productKinds, products } from '@shared/crib/products';
import { toolMaterials } from '@shared/system/dictionaries';
import { dictionaryEntries } from '@shared/system/dictionary-entries';
import { useRead } from '@renderer/api/queries';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useT } from '@renderer/state/i18n';

const fieldsWith =
  (materials: { value: string; label: string }[]): ResourceFields<typeof products> =>
  (t) =>
  (field, { kind }) => [
    field.text('productName'),
    field.text('specification'),
    field.picker('categoryId', categories.options),
    field.picker('brandId', brands.options),
    field.money('price'),
    field.custom('material', <SuggestInput suggestions={materials} />),
    field.text('supplierName'),
    field.text('supplierContact'),
    field.text('materialCode', { placeholder: t('product.codeGiven') }),
    field.number('packSize'),
    field.choice('kind', productKinds),
    kind === 'returnable' && field.number('loanDays'),
    field.flag('marked', { hint: t('product.markedHint') }),
    field.flag('auditExempt', { hint: t('product.auditExemptHint') }),
    field.number('minStock'),
    field.flag('enabled'),
    field.image('picture'),
  ];

export default function ProductsPage() {
  const t = useT();
  const materials = useRead(dictionaryEntries, { dictType: toolMaterials }, { quiet: true }).data ?? [];
  const material = materials.find(({ isDefault }) => isDefault === 'Y')?.dictValue;
  return (
    <ResourcePage
      resource={products}
      fields={fieldsWith(materials.map(({ dictValue, dictLabel }) => ({ value: dictValue, label: dictLabel })))}
      initial={{ material, kind: 'returnable', loanDays: 7, packSize: 1, minStock: 0, enabled: true }}
      nameOf={(product) => `${product.productName} ${product.specification}`}
      emptyHint={t('product.empty')}
    />
  );
}
