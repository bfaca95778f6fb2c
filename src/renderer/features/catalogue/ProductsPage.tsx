import { merging } from '@shared/catalogue/merging';
import { productImport, products, productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { addAction, editAction, removeAction } from '@renderer/kit/actions/action';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { WithLookAlikes } from './merging/LookAlikes';
import { MergeDialog } from './merging/MergeDialog';
import { ProductForm, useMaterials } from './ProductForm';
import './products.css';

type Product = Received<typeof products.get>;

const titleOf = (product: Product) => productTitle({ ...product, brandName: product.brandLabel });

function Products() {
  const t = useT();
  const { show } = usePage();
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
          label: t('merge.mergeInto'),
          permission: merging.merge.permission,
          run: () => show(<MergeDialog fromId={product.id} />),
        },
        removeAction(t, products.remove, product.id, titleOf(product)),
      ]}
      cells={{
        productName: ({ id, productName, picture }) => (
          <span title={productName}>
            {picture && <img src={picture} alt="" className="product-thumbnail" />}
            <RecordLink kind="product" id={id}>
              {productName}
            </RecordLink>
          </span>
        ),
      }}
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
