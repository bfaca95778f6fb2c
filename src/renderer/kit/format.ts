const twoDecimals = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const grouped = new Intl.NumberFormat('en-US');

// All three languages group digits alike.
export const formatMoney = (yuan: number) => twoDecimals.format(yuan);
export const formatNumber = (value: number) => grouped.format(value);
/** A dash until it is known. */
export const formatCount = (count: number | null | undefined) => (count == null ? '-' : formatNumber(count));
