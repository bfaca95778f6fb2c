import { PageLink } from '@renderer/kit/PageLink';

export const productCell = ({ productId, productName }: { productId: number; productName: string }) => (
  <PageLink to="productStock" filters={{ productId }}>
    <span title={productName}>{productName}</span>
  </PageLink>
);

export const cabinetCell = ({ cabinetId, cabinetName }: { cabinetId: number; cabinetName: string }) => (
  <PageLink to="slots" filters={{ cabinetId }}>
    <span title={cabinetName}>{cabinetName}</span>
  </PageLink>
);
