import { Descriptions, Flex, Image } from 'antd';
import type { ComponentType } from 'react';
import { Link } from 'react-router-dom';
import { merging } from '@shared/catalogue/merging';
import { productImport, products, productTitle } from '@shared/catalogue/products';
import { sizeKeys } from '@shared/catalogue/sizes';
import type { Received } from '@shared/core/api/route';
import { useRead } from '@renderer/api/queries';
import { addAction, editAction, removeAction } from '@renderer/kit/actions/action';
import { Drawer } from '@renderer/kit/Drawer';
import { Cell } from '@renderer/kit/list/Cell';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loaded } from '@renderer/kit/Loaded';
import { useExtensions } from '@renderer/kit/module';
import { usePage, usePageLocation } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { WithLookAlikes } from './merging/LookAlikes';
import { LookAlikeSection } from './merging/LookAlikeSection';
import { MergeDialog } from './merging/MergeDialog';
import { ProductBarcodes, ProductSubstitutes } from './product-links';
import { ProductForm, useMaterials } from './ProductForm';
import './products.css';

type Product = Received<typeof products.get>;

const titleOf = (product: Product) => productTitle({ ...product, brandName: product.brandLabel });

const related = ['productStock', 'ledger', 'records'] as const;

declare module '@renderer/kit/module' {
  interface Extensions {
    /** In a product's drawer, above its fields. `product` names it. */
    productSections: ComponentType<{ productId: number; product: string }>;
  }
}

function Facts({ product }: { product: Product }) {
  const t = useT();
  const can = useCan();
  const sections = useExtensions('productSections') ?? [];
  const applies = ({ key }: { key: string }) =>
    !sizeKeys.some((size) => size === key && !product[size]) &&
    !['picture', 'barcodes'].includes(key) &&
    (key !== 'calibrationMonths' || product.calibrationMonths > 0) &&
    (key !== 'loanDays' || product.kind !== 'consumable');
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
      {sections.map((Section) => (
        <Section key={Section.name} productId={product.id} product={titleOf(product)} />
      ))}
      <ProductBarcodes productId={product.id} />
      <ProductSubstitutes productId={product.id} />
      <LookAlikeSection id={product.id} />
      <Descriptions bordered size="small" column={1} title={t('product.facts')} items={items} />
    </Flex>
  );
}

/** All of a product's fields, its picture, and the ways to its stock and history. */
function ProductDrawer({ id }: { id: number }) {
  const t = useT();
  const query = useRead(products.get, { id });
  return (
    <Drawer title={query.data ? titleOf(query.data) : t('product.title')}>
      <Loaded query={query}>{(product) => <Facts product={product} />}</Loaded>
    </Drawer>
  );
}

function Products() {
  const t = useT();
  const { show } = usePage();
  const showsOne = new URLSearchParams(usePageLocation().search).has('productId');
  const importing = useImportAction();
  useMaterials();
  return (
    <ListPage
      source={products.list}
      exportRoute={products.export}
      actions={[addAction(t, products.add, () => show(<ProductForm />)), importing(productImport)]}
      rowActions={(product) => [
        editAction(t, products.edit, () => show(<ProductForm product={product} />)),
        {
          label: t('action.query'),
          permission: products.get.permission,
          run: () => show(<ProductDrawer id={product.id} />),
        },
        {
          label: t('merge.mergeInto'),
          permission: merging.merge.permission,
          run: () => show(<MergeDialog fromId={product.id} />),
        },
        removeAction(t, products.remove, product.id, titleOf(product)),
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

export default function ProductsPage() {
  return (
    <WithLookAlikes>
      <Products />
    </WithLookAlikes>
  );
}
