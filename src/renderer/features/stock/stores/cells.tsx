import { PageLink } from '@renderer/kit/PageLink';

export const cabinetCell = ({ cabinetId, cabinetName }: { cabinetId: number; cabinetName: string }) => (
  <PageLink to="slots" filters={{ cabinetId }}>
    <span title={cabinetName}>{cabinetName}</span>
  </PageLink>
);
