import { checkInput, type Checked } from '@shared/core/api/check-input';
import type { FactoryRules } from '@shared/core/api/factory-rules';
import type { Route } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { longestCredential } from '@shared/system/other-backend';

const idField = /^(\w+Ids?|dictCode)$/;

/** Its ids have 64 bits and ours 32. Nobody types an id, so one of ours can be checked in its place. */
const narrowed = (id: unknown): unknown => (Array.isArray(id) ? id.map(narrowed) : Number(id) >= 2 ** 31 ? 1 : id);

/** Checks a form that goes to another backend, by our contract and by what differs there. */
export function checkElsewhere(
  contract: Pick<Route, 'input' | 'area'>,
  values: Record<string, unknown>,
  rules: FactoryRules,
  t: Translate,
): Checked<unknown> {
  const entries = Object.entries(values);
  const ours = entries.map(([name, value]) => [name, idField.test(name) ? narrowed(value) : value]);
  const checked = checkInput(contract, Object.fromEntries(ours), rules, t);
  if (!checked.ok) return checked;

  // An edit cannot change the name.
  const credentials = ['password', 'newPassword', ...('userId' in values ? [] : ['userName'])];
  const [tooLong] =
    entries.find(
      ([name, value]) => credentials.includes(name) && typeof value === 'string' && value.length > longestCredential,
    ) ?? [];
  if (!tooLong) return checked;
  return { ok: false, fields: { [tooLong]: t('backend.error.credentialTooLong', { limit: longestCredential }) } };
}
