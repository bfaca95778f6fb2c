import { Descriptions, Flex, Image } from 'antd';
import { Link } from 'react-router-dom';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { productImport, productKinds, products, toolMaterials } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { dictionaryEntries } from '@shared/system/dictionaries';
import { useRead } from '@renderer/api/queries';
import { Drawer } from '@renderer/kit/Drawer';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { Cell } from '@renderer/kit/list/Cell';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage, usePageLocation } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './products.css';

type Product = Received<typeof products.get>;

const related = ['productStock', 'inventory', 'ledger', 'records'] as const;

function Facts({ product }: { product: Product }) {
  const t = useT();
  const can = useCan();
  const applies = ({ key }: { key: string }) =>
    key !== 'picture' && (key !== 'loanDays' || product.kind === 'returnable');
  const items = products.list.table.columns.filter(applies).map((column) => ({
    key: column.key,
    label: t.field('product', column.key),
    children: <Cell column={column} value={product[column.key as keyof Product]} />,
  }));

  return (
    <Flex vertical gap={16}>
      <Flex gap={16} wrap>
        {related
          .filter((page) => can(pagePermission(page)))
          .map((page) => (
            <Link key={page} to={addressOf(page, { productId: product.id })}>
              {t(`menu.${page}`)}
            </Link>
          ))}
      </Flex>
      {product.picture && (
        <Image src={product.picture} alt={t('kit.picture')} height={140} style={{ objectFit: 'contain' }} />
      )}
      <Descriptions bordered size="small" column={1} items={items} />
    </Flex>
  );
}

/** All of a product's fields, its picture, and the ways to its stock and history. */
function ProductDrawer({ id }: { id: number }) {
  const t = useT();
  const query = useRead(products.get, { id });
  return (
    <Drawer title={query.data ? `${query.data.productName} ${query.data.specification}` : t('product.title')}>
      <Loaded query={query}>{(product) => <Facts product={product} />}</Loaded>
    </Drawer>
  );
}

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
