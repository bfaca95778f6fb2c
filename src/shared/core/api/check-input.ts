import type * as z from 'zod';
import type { Area, Message, MessageKey, MessageParams, Translate } from '../i18n/messages';
import { withRules, type FactoryRules } from './factory-rules';

function describe(issue: z.core.$ZodIssue): Message {
  if (issue.code === 'custom') return { key: issue.message as MessageKey, params: issue.params as MessageParams };
  if (issue.input === undefined || issue.input === null || issue.input === '') return { key: 'input.required' };
  switch (issue.code) {
    case 'too_small': {
      const params = { limit: Number(issue.minimum) };
      if (issue.origin === 'array') return { key: 'input.tooFew', params };
      return { key: issue.origin === 'string' ? 'input.tooShort' : 'input.tooSmall', params };
    }
    case 'too_big': {
      const params = { limit: Number(issue.maximum) };
      if (issue.origin === 'array') return { key: 'input.tooMany', params };
      return { key: issue.origin === 'string' ? 'input.tooLong' : 'input.tooBig', params };
    }
    case 'invalid_value':
      return { key: 'input.oneOf', params: { values: issue.values.map(String).join(', ') } };
    case 'invalid_type':
      if (issue.expected === 'int') return { key: 'input.whole' };
      if (issue.expected === 'number') return { key: 'input.number' };
      return { key: issue.expected === 'string' ? 'input.text' : 'input.invalid' };
    default:
      return { key: 'input.invalid' };
  }
}

/** One message per field. A field inside a list is named by its path: `lines.2.quantity`. */
export type FieldErrors = Record<string, string>;

export type Checked<T> = { ok: true; value: T } | { ok: false; fields: FieldErrors };

const mostErrors = 50;

/** The one validation of a route's input: a form runs it before sending, and the server again on arrival. */
export function checkInput<S extends z.ZodType>(
  /** `label` names a value that is checked by itself, rather than as a field. */
  { input, area, label }: { input: S; area: Area; label?: string },
  raw: unknown,
  rules: FactoryRules,
  t: Translate,
): Checked<z.output<S>> {
  const result = withRules(rules, () => input.safeParse(raw, { reportInput: true }));
  if (result.success) return { ok: true, value: result.data };

  const fields: FieldErrors = {};
  for (const issue of result.error.issues.slice(0, mostErrors)) {
    const { key, params } = describe(issue);
    const name = issue.path.findLast((part) => typeof part === 'string') ?? 'request';
    fields[issue.path.join('.')] ??= t(key, { field: label ?? t.field(area, name), ...params });
  }
  return { ok: false, fields };
}
