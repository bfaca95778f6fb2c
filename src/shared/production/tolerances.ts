// Tolerances as they are typed from a drawing, and measured values against them. Numbers travel as text and are compared
// as whole millionths: in floating point, 0.7 + 0.1 is less than 0.8, and a value on the limit would fail.
import type { KeysUnder } from '../core/i18n/messages';

const decimals = 6;

/** Null is no limit on that side. With neither, the item is judged good or bad. */
export interface Limits {
  low: string | null;
  high: string | null;
}

export const isGoodBad = ({ low, high }: Limits) => low === null && high === null;

const halfWidth = (typed: string) =>
  typed
    .normalize('NFKC')
    .replace(/[−–—﹣]/g, '-')
    .replaceAll('。', '.')
    .trim();

function millionths(text: string) {
  const [, sign, whole = '', fraction = ''] = /^([+-]?)(\d{0,8})(?:\.(\d{0,6}))?$/.exec(text) ?? [];
  if (!whole && !fraction) return Number.NaN;
  return (sign === '-' ? -1 : 1) * Number(whole + fraction.padEnd(decimals, '0'));
}

function inDigits(amount: number, places: number) {
  const digits = String(Math.abs(amount)).padStart(decimals + 1, '0');
  const fraction = digits.slice(-decimals).slice(0, places);
  return `${amount < 0 ? '-' : ''}${digits.slice(0, -decimals)}${fraction && '.'}${fraction}`;
}

const placesOf = (...numbers: string[]) => Math.max(...numbers.map((number) => number.split('.')[1]?.length ?? 0));

type ToleranceProblem = KeysUnder<'dimension.error.reading'>;
type Reading = Limits | { problem: ToleranceProblem };

/** Limits that are `nominal` plus each deviation, in either order. */
function around(nominal: string, first: string, second: string): Reading {
  const [low = 0, high = 0] = [first, second].map((one) => millionths(nominal) + millionths(one)).sort((a, b) => a - b);
  if (Number.isNaN(low + high)) return { problem: 'digits' };
  if (low === high) return { problem: 'noWidth' };
  const places = placesOf(nominal, first, second);
  return { low: inDigits(low, places), high: inDigits(high, places) };
}

function oneSided(side: keyof Limits, limit: string): Reading {
  if (Number.isNaN(millionths(limit))) return { problem: 'digits' };
  return { low: null, high: null, [side]: inDigits(millionths(limit), placesOf(limit)) };
}

const number = String.raw`(?:\d+(?:\.\d+)?|\.\d+)`;
const deviation = String.raw`[+-] ?${number}|0(?:\.0+)?`;
const notations = (pattern: string) => new RegExp(`^${pattern}$`, 'i');

const units = /(\d) ?(mm|[μu]m|°|n[·.]?m|hr[abc]|hbw?|hv)(?![a-z\d])/gi;
/** What stands before the number and says nothing of its size: `4-Φ`, `2×R`, `Ra`, `HRC`, `⊥`. */
const label = /^(?:\d+ ?[-x×] ?(?=[^\d\s.+-]))?[^\d.+±≤≥<>-]*/i;
const fitClass = /^([\d.]+) ?(?:[a-z]|js|z[abc])\d{1,2}(?![\d.])/i;
const thread = /^(?:\d+ ?[-x×] ?)?(?:M|G|Rc|Rp|NPT|Tr) ?\d[\d.x×*/ ]*(?:-? ?\d[a-h]){0,2}(?:-?LH)?$/i;

function readNumbers(text: string, isRoughness: boolean): Reading {
  const parts = (pattern: string) =>
    notations(pattern)
      .exec(text)
      ?.slice(1)
      .map((part: string | undefined) => (part ?? '').replaceAll(' ', ''));

  const most = parts(`≤ ?(-?${number})`) ?? parts(`(-?${number}) ?(?:max\\.?|以下|以内|以內)`);
  if (most) return oneSided('high', most[0] ?? '');
  const least = parts(`≥ ?(-?${number})`) ?? parts(`(-?${number}) ?(?:min\\.?|以上)`);
  if (least) return oneSided('low', least[0] ?? '');

  const even = parts(`(-?${number})? ?± ?(${number})`);
  if (even) return around(even[0] || '0', `-${even[1]}`, even[1] ?? '');
  // Without a sign or a space before it, a zero is the nominal's last digit.
  const uneven = parts(`(-?${number})(?: |(?=[+-]))(${deviation})(?: ?[/,;] ?| |(?=[+-]))(${deviation})`);
  if (uneven) return around(uneven[0] ?? '', uneven[1] ?? '', uneven[2] ?? '');
  const range = parts(`([+-]?${number}) ?(?:~|至|到|to) ?([+-]?${number})`);
  if (range && Number(range[0]) <= Number(range[1])) return around('0', range[0] ?? '', range[1] ?? '');

  // Two bare numbers are limits only where the second cannot be a deviation.
  const [first = '', between, second = ''] = parts(`(${number}) ?([-/]) ?(${number})`) ?? [];
  if (between && (Number(second) > Number(first) || (between === '/' && Number(second) > Number(first) / 2)))
    return around('0', first, second);
  if (parts(`-?${number} ?[+-] ?${number}`)) return { problem: 'oneDeviation' };
  if (parts(number)) return isRoughness ? oneSided('high', text) : { problem: 'noLimits' };
  return { problem: parts(`[-+\\d. /]+`) ? 'signs' : 'unknown' };
}

/** The limits that a drawing's notation means, or why it is in doubt. Words alone, and a thread, are judged good or bad. */
export function readTolerance(typed: string): Reading {
  const text = halfWidth(typed);
  if (!/\d/.test(text) || thread.test(text)) return { low: null, high: null };
  if (/\d,(?!0\)?$)\d/.test(text)) return { problem: 'comma' };
  // Deviations in micrometres would be taken for the nominal's millimetres.
  const unitsNamed = new Set([...text.toLowerCase().matchAll(units)].map(([, , unit]) => unit));
  if (unitsNamed.size > 1 || /\d ?[±+-].*[μu]m/i.test(text)) return { problem: 'unknown' };

  const plain = text
    .replace(units, '$1')
    .replace(/\+ ?\/? ?-|士/g, '±')
    .replace(/<=|≦|⩽|不大[于於]|max\.?(?= ?[\d.])/gi, '≤')
    .replace(/>=|≧|⩾|不小[于於]|min\.?(?= ?[\d.])/gi, '≥')
    .replace(/[()[\]\s]+/g, ' ');
  if (/[<>]|[大小][于於]/.test(plain)) return { problem: 'strict' };
  const sized = plain.replace(label, '').trim();
  const [fit, nominal = ''] = fitClass.exec(sized) ?? [];
  if (fit === sized) return { problem: 'fit' };
  const numbers = fit ? `${nominal} ${sized.slice(fit.length).trim()}` : sized;
  return readNumbers(numbers, /^R[az] ?[\d.]/i.test(text));
}

/** How a good/bad item's value is written. */
export const findings = ['good', 'bad'] as const;

/** A measured value as it is stored, and whether it is within the limits. One on a limit is. Undefined if it is no value. */
export function judge(limits: Limits, typed: string): { value: string; isGood: boolean } | undefined {
  const text = halfWidth(typed);
  if (isGoodBad(limits))
    return findings.some((one) => one === text) ? { value: text, isGood: text === 'good' } : undefined;
  const amount = millionths(text);
  if (Number.isNaN(amount)) return undefined;
  const { low, high } = limits;
  const isGood = (low === null || amount >= millionths(low)) && (high === null || amount <= millionths(high));
  return { value: inDigits(amount, placesOf(text)), isGood };
}

export function limitsText({ low, high }: Limits) {
  if (low === null) return high === null ? '' : `≤ ${high}`;
  return high === null ? `≥ ${low}` : `${low} ~ ${high}`;
}

/** Of a table with a value for each dimension and sample piece, in which an empty text was not measured. */
export function tally(rows: readonly (Limits & { values: readonly string[] })[]) {
  const isOut = (row: Limits, value: string) => judge(row, value)?.isGood === false;
  const samples = (test: (row: Limits, value: string) => boolean) =>
    new Set(rows.flatMap((row) => row.values.flatMap((value, sample) => (test(row, value) ? sample : [])))).size;
  return {
    samples: samples((_, value) => value.trim() !== ''),
    badSamples: samples(isOut),
    /** Dimensions that no piece has a value for. */
    unmeasured: rows.filter((row) => !row.values.some((value) => judge(row, value))).length,
  };
}
