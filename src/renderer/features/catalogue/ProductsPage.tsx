import { Link } from 'react-router-dom';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { productImport, productKinds, products, toolMaterials } from '@shared/catalogue/products';
import { dictionaryEntries } from '@shared/system/dictionary-entries';
import { useRead } from '@renderer/api/queries';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { addressOf } from '@renderer/kit/PageLink';
import { usePage, usePageLocation } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { ProductDrawer } from './ProductDrawer';
import './products.css';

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
    field.number('packSize', { min: 1 }),
    field.choice('kind', productKinds),
    kind === 'returnable' && field.number('loanDays'),
    field.flag('marked', { hint: t('product.markedHint') }),
    field.flag('auditExempt', { hint: t('product.auditExemptHint') }),
    field.number('minStock', { hint: t('product.minStockHint') }),
    field.flag('enabled'),
    field.image('picture'),
  ];

export default function ProductsPage() {
  const t = useT();
  const { show } = usePage();
  const showsOne = new URLSearchParams(usePageLocation().search).has('productId');
  const materials = useRead(dictionaryEntries, { dictType: toolMaterials }, { quiet: true }).data ?? [];
  const material = materials.find(({ isDefault }) => isDefault === 'Y')?.dictValue;
  return (
    <ResourcePage
      resource={products}
      importRoutes={productImport}
      fields={fieldsWith(materials.map(({ dictValue, dictLabel }) => ({ value: dictValue, label: dictLabel })))}
      initial={{ material, kind: 'returnable', loanDays: 7, packSize: 1, minStock: 0, enabled: true }}
      nameOf={(product) => `${product.productName} ${product.specification}`}
      rowActions={({ id }) => [
        { label: t('action.query'), permission: products.get.permission, run: () => show(<ProductDrawer id={id} />) },
      ]}
      cells={{
        productName: ({ productName, picture }) => (
          <span title={productName}>
            {picture && <img src={picture} alt="" className="product-thumbnail" />}
            {productName}
          </span>
        ),
      }}
      note={showsOne && <Link to={addressOf('products')}>{t('product.showAll')}</Link>}
      emptyHint={t('product.empty')}
    />
  );
}
