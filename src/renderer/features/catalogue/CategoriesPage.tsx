import { categories } from '@shared/catalogue/categories';
import { ResourceForm, ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';

const fields: ResourceFields<typeof categories> = () => (field) => [
  field.text('name'),
  field.picker('parentId', categories.options),
  field.number('sort'),
];

export default function CategoriesPage() {
  const t = useT();
  const { show } = usePage();
  const addBelow = (parentId: number) =>
    show(<ResourceForm resource={categories} fields={fields} initial={{ parentId, sort: 0 }} />);
  return (
    <ResourcePage
      resource={categories}
      fields={fields}
      initial={{ sort: 0 }}
      parentKey="parentId"
      nameOf={(category) => category.name}
      rowActions={({ id }) => [
        { label: t('kit.addBelow'), permission: categories.add.permission, run: () => addBelow(id) },
      ]}
      cells={{
        productCount: ({ id, productCount }) => (
          <PageLink to="products" filters={{ categoryId: id }}>
            {productCount}
          </PageLink>
        ),
      }}
      emptyHint={t('category.empty')}
    />
  );
}
