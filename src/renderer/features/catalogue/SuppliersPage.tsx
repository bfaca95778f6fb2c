import { suppliers } from '@shared/catalogue/suppliers';
import { ResourcePage } from '@renderer/kit/list/ResourcePage';
import { PageLink } from '@renderer/kit/PageLink';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { useAddSupplierUser } from './supplier-users';
import { useSupplierFields } from './supplier/supplier-fields';

export default function SuppliersPage() {
  const t = useT();
  const addUser = useAddSupplierUser();
  return (
    <ResourcePage
      resource={suppliers}
      fields={useSupplierFields()}
      nameOf={(supplier) => supplier.name}
      cells={{
        name: ({ id, name }) => (
          <RecordLink kind="supplier" id={id}>
            {name}
          </RecordLink>
        ),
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
