import { brands } from '@shared/catalogue/brands';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';

const fields: ResourceFields<typeof brands> = () => (field) => [
  field.text('name'),
  field.text('code'),
  field.text('contact'),
  field.number('sort'),
  field.image('logo'),
];

export default function BrandsPage() {
  const t = useT();
  return (
    <ResourcePage
      resource={brands}
      fields={fields}
      initial={{ sort: 0 }}
      nameOf={(brand) => brand.name}
      cells={{
        productCount: ({ id, productCount }) => (
          <PageLink to="products" filters={{ brandId: id }}>
            {productCount}
          </PageLink>
        ),
      }}
      emptyHint={t('brand.empty')}
    />
  );
}
