import type { ComponentType } from 'react';
import { useParams } from 'react-router-dom';
import { supplierPrices } from '@shared/catalogue/prices';
import { supplierHeading, suppliers } from '@shared/catalogue/suppliers';
import type { Received } from '@shared/core/api/route';
import { useRead } from '@renderer/api/queries';
import { editAction } from '@renderer/kit/actions/action';
import { formatNumber } from '@renderer/kit/format';
import { ResourceForm } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { Added } from '@renderer/kit/record/Added';
import { Facts } from '@renderer/kit/record/Facts';
import { KeyFigures } from '@renderer/kit/record/KeyFigures';
import { RecordList } from '@renderer/kit/record/RecordList';
import { RecordHeading, RecordPage, RecordSections } from '@renderer/kit/record/RecordPage';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { useOfferTable } from '../prices/offer-table';
import { useTaxBasis } from '../prices/tax-basis';
import { useAddSupplierUser } from '../supplier-users';
import { useSupplierFields } from './supplier-fields';

/** `supplier` names it. */
export interface OfSupplier {
  supplierId: number;
  supplier: string;
}

declare module '@renderer/kit/module' {
  interface Extensions {
    /** On a supplier's page: key figures, and sections after its prices. */
    supplierFigures: ComponentType<OfSupplier>;
    supplierSections: ComponentType<OfSupplier>;
  }
}

function Sections({ supplier }: { supplier: Received<typeof supplierHeading> }) {
  const t = useT();
  const { show } = usePage();
  const { id: supplierId, name, enabled, productCount } = supplier;
  const fields = useSupplierFields();
  const addUser = useAddSupplierUser();
  const basis = useTaxBasis();
  const { priceColumns, add, importing, rowActions, cells } = useOfferTable({ supplierId });
  const props = { supplierId, supplier: name };
  const edit = () => show(<ResourceForm resource={suppliers} fields={fields} initial={supplier} editing />);
  const label = (field: string) => t.field('supplier', field);
  return (
    <>
      <RecordHeading
        name={name}
        status={
          <>
            {supplier.consigned && <ColourTag colour="purple">{label('consigned')}</ColourTag>}
            {!enabled && <ColourTag colour="red">{t('product.page.disabled')}</ColourTag>}
          </>
        }
        actions={[
          editAction(t, suppliers.edit, edit),
          enabled && { ...add, primary: false },
          enabled && importing,
          addUser(supplier),
        ]}
      >
        <Facts
          note={supplier.note}
          facts={[
            [label('contact'), supplier.contact],
            [label('phone'), supplier.phone],
            [label('address'), supplier.address],
            [label('leadDays'), supplier.usualLeadDays],
            [label('taxRate'), basis?.side && (supplier.taxRate ?? basis.usualRate)],
            [
              t('supplier.usualFor'),
              productCount > 0 && (
                <PageLink to="products" filters={{ supplierId }}>
                  {formatNumber(productCount)}
                </PageLink>
              ),
            ],
          ]}
        />
      </RecordHeading>
      <KeyFigures>
        <Added to="supplierFigures" props={props} />
      </KeyFigures>
      <RecordSections>
        <RecordList
          title={t('supplierPrice.ofSupplier')}
          source={supplierPrices.list}
          filters={{ supplierId }}
          all={{ to: 'supplierPrices' }}
          columns={[
            'productName',
            'specification',
            'supplierCode',
            ...priceColumns,
            'leadDays',
            'validFrom',
            'nextPrice',
          ]}
          rowKey="key"
          cells={cells}
          rowActions={rowActions}
          empty={t('supplierPrice.empty')}
          wide
        />
        <Added to="supplierSections" props={props} />
      </RecordSections>
    </>
  );
}

export default function SupplierPage() {
  const supplierId = Number(useParams().id);
  return (
    <RecordPage
      query={useRead(supplierHeading, { supplierId }, { quiet: true })}
      tabName={({ name }) => name}
      list="suppliers"
    >
      {(supplier) => <Sections supplier={supplier} />}
    </RecordPage>
  );
}
