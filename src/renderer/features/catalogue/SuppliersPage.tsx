import { suppliers } from '@shared/catalogue/suppliers';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { useAddSupplierUser } from './supplier-users';

const fields: ResourceFields<typeof suppliers> =
  (t) =>
  (field, { id }) => [
    field.text('name', { wide: true }),
    field.text('contact'),
    field.text('phone'),
    field.text('address', { wide: true }),
    field.note('note'),
    !!id && field.flag('enabled', { wide: true, hint: t('supplier.enabledHint') }),
  ];

export default function SuppliersPage() {
  const t = useT();
  const addUser = useAddSupplierUser();
  return (
    <ResourcePage
      resource={suppliers}
      fields={fields}
      nameOf={(supplier) => supplier.name}
      cells={{
        productCount: ({ id, productCount }) => (
          <PageLink to="products" filters={{ supplierId: id }}>
            {productCount}
          </PageLink>
        ),
      }}
      rowActions={(supplier) => [addUser(supplier)]}
      emptyHint={t('supplier.empty')}
    />
  );
}
