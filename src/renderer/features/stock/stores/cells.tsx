import { PageLink } from '@renderer/kit/PageLink';
import { cribLinks } from '@renderer/features/crib/links';

export const productCell = ({ productId, productName }: { productId: number; productName: string }) => (
  <PageLink to={cribLinks.productStock} filters={{ productId }}>
    <span title={productName}>{productName}</span>
  </PageLink>
);

export const cabinetCell = ({ cabinetId, cabinetName }: { cabinetId: number; cabinetName: string }) => (
  <PageLink to={cribLinks.slots} filters={{ cabinetId }}>
    <span title={cabinetName}>{cabinetName}</span>
  </PageLink>
);
