import { Descriptions, Flex, Image } from 'antd';
import { Link } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import { products } from '@shared/catalogue/products';
import { useRead } from '@renderer/api/queries';
import { Drawer } from '@renderer/kit/Drawer';
import { Cell } from '@renderer/kit/list/Cell';
import { Loaded } from '@renderer/kit/Loaded';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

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
export function ProductDrawer({ id }: { id: number }) {
  const t = useT();
  const query = useRead(products.get, { id });
  return (
    <Drawer title={query.data ? `${query.data.productName} ${query.data.specification}` : t('product.title')}>
      <Loaded query={query}>{(product) => <Facts product={product} />}</Loaded>
    </Drawer>
  );
}
