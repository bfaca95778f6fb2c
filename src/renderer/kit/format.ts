import type { ColumnKind } from '@shared/core/api/columns';

const twoDecimals = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const upToFour = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 4 });
const grouped = new Intl.NumberFormat('en-US', { maximumFractionDigits: 4 });

// All three languages group digits alike.
export const formatMoney = (yuan: number) => twoDecimals.format(yuan);
export const formatUnitPrice = (yuan: number) => upToFour.format(yuan);
export const formatNumber = (value: number) => grouped.format(value);
export const formatFigure = (kind: ColumnKind, value: number) =>
  (kind === 'money' ? formatMoney : kind === 'unitPrice' ? formatUnitPrice : formatNumber)(value);
/** A dash until it is known. */
export const formatCount = (count: number | null | undefined) => (count == null ? '-' : formatNumber(count));
