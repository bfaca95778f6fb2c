import { defaultLanguage } from '@shared/i18n/languages';
import type { MessageKey, Translate } from '@shared/i18n/messages';
import { translators } from '@server/core/translate';

/** A ready role goes by its name in the reader's language, until an administrator renames it. */
export function roleName({ key, name }: { key: string; name: string }, t: Translate) {
  const ready = `role.ready.${key}` as MessageKey;
  return name === translators[defaultLanguage](ready) ? t(ready) : name;
}
