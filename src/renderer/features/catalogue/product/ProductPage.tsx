import { Alert, Image } from 'antd';
import type { ComponentType } from 'react';
import { useParams } from 'react-router-dom';
import { merging } from '@shared/catalogue/merging';
import { productHeading } from '@shared/catalogue/product-page';
import { productKinds, products, productTitle } from '@shared/catalogue/products';
import { sizeKeys } from '@shared/catalogue/sizes';
import type { Received } from '@shared/core/api/route';
import { useRead } from '@renderer/api/queries';
import { editAction } from '@renderer/kit/actions/action';
import { formatUnitPrice } from '@renderer/kit/format';
import { Cell } from '@renderer/kit/list/Cell';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { LabelsDialog } from '@renderer/kit/print/LabelsDialog';
import { Added } from '@renderer/kit/record/Added';
import { Facts, type Fact } from '@renderer/kit/record/Facts';
import { KeyFigure, KeyFigures } from '@renderer/kit/record/KeyFigures';
import { RecordHeading, RecordPage, RecordSections } from '@renderer/kit/record/RecordPage';
import { NameIn } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { LookAlikeSection } from '../merging/LookAlikeSection';
import { MergeDialog } from '../merging/MergeDialog';
import { SuppliersCompared } from '../prices/SuppliersCompared';
import { ProductForm } from '../ProductForm';
import { unitsOf } from '../units';
import { ProductBarcodes, ProductSubstitutes } from './product-links';

type Product = Received<typeof productHeading>;
type Details = NonNullable<Product['details']>;

/** `product` names it. */
export interface OfProduct {
  productId: number;
  product: string;
}

declare module '@renderer/kit/module' {
  interface Extensions {
    /** On a product's page: key figures before its price, sections before its details, and sections after them. */
    productFigures: ComponentType<OfProduct>;
    productSections: ComponentType<OfProduct>;
    productDemand: ComponentType<OfProduct>;
    productSetUp: ComponentType<OfProduct>;
  }
}

function Heading({ product }: { product: Product }) {
  const t = useT();
  const { show } = usePage();
  const { id, productName, specification, brandName, materialCode, details } = product;
  const label = { code: materialCode, heading: specification || productName, details: [productName, brandName] };
  return (
    <RecordHeading
      name={productTitle(product)}
      code={materialCode}
      status={
        details && (
          <>
            <StatusTag choices={productKinds} value={details.kind} />
            {!details.enabled && <ColourTag colour="red">{t('product.page.disabled')}</ColourTag>}
          </>
        )
      }
      picture={
        details?.picture && (
          <Image
            src={details.picture}
            alt={t('kit.picture')}
            height={56}
            style={{ maxWidth: 96, objectFit: 'contain' }}
          />
        )
      }
      actions={
        details
          ? [
              editAction(t, products.edit, () => show(<ProductForm product={details} />)),
              {
                label: t('product.page.label'),
                run: () => show(<LabelsDialog title={t('product.page.label')} labels={[label]} />),
              },
              {
                label: t('merge.mergeInto'),
                permission: merging.merge.permission,
                run: () => show(<MergeDialog fromId={id} />),
              },
            ]
          : []
      }
    />
  );
}

/** Those that the heading, the figures or a section of their own show. */
const shownElsewhere = new Set([
  'productName',
  'specification',
  'materialCode',
  'kind',
  'enabled',
  'picture',
  'barcodes',
]);

function DetailsSection({ details }: { details: Details }) {
  const t = useT();
  const applies = ({ key }: { key: string }) =>
    !shownElsewhere.has(key) &&
    details[key as keyof Details] !== '' &&
    !sizeKeys.some((size) => size === key && !details[size]) &&
    (key !== 'calibrationMonths' || details.calibrationMonths > 0) &&
    (key !== 'loanDays' || details.kind !== 'consumable');
  const facts = products.list.table.columns
    .filter(applies)
    .map((column): Fact => [
      t.field('product', column.key),
      column.key === 'supplierName' ? (
        <NameIn key={column.key} row={details} field="supplierName" />
      ) : (
        <Cell key={column.key} column={column} value={details[column.key as keyof Details]} />
      ),
    ]);
  return (
    <Panel title={t('product.facts')} className="record-wide">
      <Facts facts={facts} />
    </Panel>
  );
}

function Sections({ product, wasMerged }: { product: Product; wasMerged: boolean }) {
  const t = useT();
  const can = useCan();
  const { id, details } = product;
  const props = { productId: id, product: productTitle(product) };
  return (
    <>
      {wasMerged && <Alert type="info" showIcon title={t('product.page.merged')} />}
      <Heading product={product} />
      <KeyFigures>
        <Added to="productFigures" props={props} />
        {details && details.price > 0 && (
          <KeyFigure
            label={t('product.page.price', { unit: unitsOf(details, t).piece })}
            value={`¥${formatUnitPrice(details.price)}`}
            hint={details.supplierName && <NameIn row={details} field="supplierName" />}
          />
        )}
      </KeyFigures>
      <RecordSections>
        <Added to="productSections" props={props} />
        <Added to="productDemand" props={props} />
      </RecordSections>
      <RecordSections>
        <SuppliersCompared {...props} />
        {details && <DetailsSection details={details} />}
        <Added to="productSetUp" props={props} />
        {can(products.get) && (
          <>
            <ProductBarcodes productId={id} />
            <ProductSubstitutes productId={id} />
            <LookAlikeSection id={id} />
          </>
        )}
      </RecordSections>
    </>
  );
}

export default function ProductPage() {
  const productId = Number(useParams().id);
  return (
    <RecordPage
      query={useRead(productHeading, { productId }, { quiet: true })}
      tabName={({ productName, specification }) => productTitle({ productName, specification })}
      list="products"
    >
      {(product) => <Sections product={product} wasMerged={product.id !== productId} />}
    </RecordPage>
  );
}
