import { formatMoney } from '@renderer/kit/format';

/** For where no column heading says that it is money. */
export const formatYuan = (yuan: number) => `${yuan < 0 ? '-' : ''}¥${formatMoney(Math.abs(yuan))}`;
