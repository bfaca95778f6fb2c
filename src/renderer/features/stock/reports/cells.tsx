import { formatMoney, formatNumber } from '@renderer/kit/format';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';

/** A number that opens the list behind it. Zero has nothing to open. */
export const Count = ({ value, ...target }: LinkTarget & { value: number }) =>
  value === 0 ? <span className="muted">{value}</span> : <PageLink {...target}>{formatNumber(value)}</PageLink>;

/** For where no column heading says that it is money. */
export const formatYuan = (yuan: number) => `${yuan < 0 ? '-' : ''}¥${formatMoney(Math.abs(yuan))}`;
