import * as z from 'zod';
import { defaultRules } from '../core/api/factory-rules';
import { anyText, price, rule, text, whole } from '../core/api/values';
import type { KeysUnder } from '../core/i18n/messages';
import { isNumberText } from '../core/number-text';
import { isTimeZone } from '../core/time';

/** No longer text is ever matched against the pattern. */
const longestPhone = 20;
const mostWays = 10_000;

const token = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?(?::|<?[=!]|<[^>]+>)|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;

function isPattern(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

/** How often a quantifier lets its subject occur. Undefined for any other token. */
function repeatsOf(text = ''): [least: number, most: number] | undefined {
  if (text.startsWith('?')) return [0, 1];
  if (/^[*+]/.test(text)) return [0, longestPhone];
  const [, least, most = least] = /^\{(\d+)(?:,(\d*))?\}/.exec(text) ?? [];
  return least ? [Number(least), Math.max(Number(least), most ? Number(most) : longestPhone)] : undefined;
}

/** Takes one group off `tokens`, and counts the ways in which a matcher could try it. */
function takeGroup(tokens: string[]): { ways: number; plain: boolean } {
  let [earlierBranches, branch, plain] = [0, 1, true];
  for (let next = tokens.shift(); next && next !== ')'; next = tokens.shift()) {
    if (next === '|') {
      [earlierBranches, branch, plain] = [earlierBranches + branch, 1, false];
      continue;
    }
    const subject = next.startsWith('(') ? takeGroup(tokens) : { ways: 1, plain: true };
    const repeats = repeatsOf(tokens[0]);
    if (repeats) tokens.shift();
    const [least, most] = repeats ?? [1, 1];
    const unbounded = most > longestPhone || (most > 1 && !subject.plain);
    branch *= unbounded ? Infinity : subject.ways + most - least;
    plain &&= subject.plain && !repeats;
  }
  return { ways: earlierBranches + branch, plain };
}

/** False for a pattern that could backtrack for long: nested quantifiers, repeated alternatives, or many choices in a row. */
const isQuickPattern = (source: string) => takeGroup([...(source.match(token) ?? [])]).ways <= mostWays;

/** The pattern as it is applied: to the whole number, and only to a text short enough to be one. */
const wholePhone = (source: string) => `^(?=.{0,${longestPhone}}$)(?:${source})$`;

export type ValueType = KeysUnder<'parameter.type'>;

/** A parameter is stored as text, which its type's schema checks and turns into its value. */
export const valueSchemas = {
  text: anyText(500),
  number: text(30).refine(isNumberText, rule('input.number')),
  flag: z.enum(['true', 'false']).transform((value) => value === 'true'),
  address: anyText(500).refine((value) => value === '' || /^https?:\/\/\S+$/.test(value), rule('input.address')),
  timeZone: text(50).refine(isTimeZone, rule('input.timeZone')),
  pattern: text(100).refine(isPattern, rule('input.pattern')),
} satisfies Record<ValueType, z.ZodType<unknown, string>>;

const parameter = <Type extends ValueType>(key: string, type: Type, initial: string) => ({
  key,
  type,
  initial,
  schema: valueSchemas[type],
});

const wholeNumber = (key: string, initial: number, min: number, max: number) => ({
  ...parameter(key, 'number', String(initial)),
  schema: valueSchemas.number.transform(Number).pipe(whole(min, max)),
});

/** The parameters that the program reads. Anyone signed in can read any of them, so none may be a secret. */
export const builtInParameters = {
  shortName: { ...parameter('sys.company.shortName', 'text', ''), schema: anyText(30) },
  timeZone: parameter('sys.factory.timeZone', 'timeZone', defaultRules.timeZone),
  phonePattern: {
    ...parameter('sys.user.phonePattern', 'pattern', defaultRules.phonePattern),
    schema: valueSchemas.pattern.refine(isQuickPattern, rule('parameter.error.slowPattern')).transform(wholePhone),
  },
  captchaEnabled: parameter('sys.account.captchaEnabled', 'flag', 'true'),
  registerEnabled: parameter('sys.account.registerUser', 'flag', 'false'),
  cncAppUrl: parameter('sys.app.cncDownloadUrl', 'address', ''),
  itcAppUrl: parameter('sys.app.itcDownloadUrl', 'address', ''),
  selfApproval: parameter('cutter.approval.allowOwn', 'flag', 'false'),
  refillDays: wholeNumber('cutter.refill.days', 3, 0, 90),
  leadDays: wholeNumber('cutter.supplier.leadDays', 7, 0, 365),
  calibrationWarningDays: wholeNumber('cutter.calibration.warningDays', 14, 0, 365),
  closingDay: wholeNumber('cutter.month.closingDay', 5, 1, 28),
  orderCodeHours: wholeNumber('cutter.workOrder.codeHours', 24, 1, 720),
  counterNeedsPin: parameter('cutter.counter.needsPin', 'flag', 'true'),
  counterIdleSeconds: wholeNumber('cutter.counter.idleSeconds', 20, 5, 300),
  tabletIdleMinutes: wholeNumber('sys.account.tabletIdleMinutes', 10, 1, 480),
  cabinetPort: wholeNumber('cutter.cabinet.port', 1883, 1, 65_535),
  opensOnBooking: parameter('cutter.cabinet.opensOnBooking', 'flag', 'true'),
  hourlyRate: {
    ...parameter('produce.machine.hourlyRate', 'number', '0'),
    schema: valueSchemas.number.transform(Number).pipe(price),
  },
  approvalAbove: {
    ...parameter('cutter.purchase.approvalAbove', 'number', '5000'),
    schema: valueSchemas.number.transform(Number).pipe(price),
  },
  percentOver: wholeNumber('produce.output.percentOver', 5, 0, 100),
} satisfies Record<KeysUnder<'parameter.builtIn'>, unknown>;

export type ParameterName = keyof typeof builtInParameters;
export type ParameterValues = { [Name in ParameterName]: z.output<(typeof builtInParameters)[Name]['schema']> };
