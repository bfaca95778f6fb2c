import * as z from 'zod';
import { defaultRules } from '../api/factory-rules';
import { anyText, rule, text } from '../api/values';
import type { KeysUnder } from '../i18n/messages';
import { isTimeZone } from '../time';

const yesNo = z.enum(['true', 'false']).transform((value) => value === 'true');

const webAddress = anyText(500).refine(
  (value) => value === '' || /^https?:\/\/\S+$/.test(value),
  rule('input.address'),
);

function isPattern(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

const parameter = <Value>(key: string, schema: z.ZodType<Value, string>, initial: string) => ({ key, schema, initial });

/** The parameters that the program reads. Each is stored as text, which `schema` checks and turns into its value. */
export const builtInParameters = {
  shortName: parameter('sys.company.shortName', anyText(30), ''),
  timeZone: parameter(
    'sys.factory.timeZone',
    text(50).refine(isTimeZone, rule('input.timeZone')),
    defaultRules.timeZone,
  ),
  phonePattern: parameter(
    'sys.user.phonePattern',
    text(100).refine(isPattern, rule('input.pattern')),
    defaultRules.phonePattern,
  ),
  captchaEnabled: parameter('sys.account.captchaEnabled', yesNo, 'true'),
  registerEnabled: parameter('sys.account.registerUser', yesNo, 'false'),
  cncAppUrl: parameter('sys.app.cncDownloadUrl', webAddress, ''),
  itcAppUrl: parameter('sys.app.itcDownloadUrl', webAddress, ''),
} satisfies Record<KeysUnder<'parameter.builtIn'>, unknown>;

export type ParameterName = keyof typeof builtInParameters;
export type Settings = { [Name in ParameterName]: z.output<(typeof builtInParameters)[Name]['schema']> };
