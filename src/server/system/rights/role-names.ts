import { sql } from 'kysely';
import { defaultLanguage } from '@shared/core/i18n/languages';
import type { Translate } from '@shared/core/i18n/messages';
import { translators } from '@server/core/translate';
import { readyRoles } from '../declarations';

/** The name to show for a row of `role`. A ready role is named in the reader's language until it is renamed. */
export function shownRoleName(t: Translate) {
  const cases = readyRoles.map((key) => {
    const message = `role.ready.${key}` as const;
    return sql`when role.key = ${key} and role.name = ${translators[defaultLanguage](message)} then ${t(message)}`;
  });
  return sql<string>`case ${sql.join(cases, sql` `)} else role.name end`;
}
