import { tidyCode } from './tidy';

const currency = /^([+-]?) ?(?:[¥￥]|RMB|CNY|NT\$) ?| ?(?:[¥￥元]|RMB|CNY|yuan)$/gi;
const countingUnit = / ?(?:[把支个個件片只隻根天秒]|pcs?|pieces?|days?|s)$/i;

/**
 * A number that was stored as text. A comma or a space between groups of three separates thousands, and the point is
 * the decimal mark. Where the two could be the other way round, as in 12,5 or a count of 1.000, it is ambiguous.
 */
export function readNumber(typed: string, kind: 'whole' | 'money'): number | 'ambiguous' | undefined {
  const bare = tidyCode(typed).replace('−', '-').replace('。', '.');
  const text = kind === 'money' ? bare.replace(currency, '$1') : bare.replace(countingUnit, '');
  if (kind === 'whole' && /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(text)) return 'ambiguous';
  if (/^[+-]?(?:\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  if (/^[+-]?[1-9]\d{0,2}([, '])\d{3}(?:\1\d{3})*(?:\.\d+)?$/.test(text)) return Number(text.replace(/[, ']/g, ''));
  return /^[+-]?\d[\d., ]*[.,]\d+$/.test(text) ? 'ambiguous' : undefined;
}
