import type { ComponentProps } from 'react';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { cribLinks } from '@renderer/features/crib/links';

type Target = Omit<ComponentProps<typeof PageLink>, 'children'>;

/** A number that opens the list behind it. Zero has nothing to open. */
export const Count = ({ value, ...target }: Target & { value: number }) =>
  value === 0 ? <span className="muted">{value}</span> : <PageLink {...target}>{formatNumber(value)}</PageLink>;

export const productCell = ({ productName, materialCode }: { productName: string; materialCode: string }) => (
  <PageLink to={cribLinks.products} filters={{ materialCode }}>
    <span title={productName}>{productName}</span>
  </PageLink>
);
