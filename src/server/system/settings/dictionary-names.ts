import { sql } from 'kysely';
import type { Language } from '@shared/core/i18n/languages';

const nameColumns = { 'zh-CN': 'nameZh', 'zh-TW': 'nameTw', en: 'nameEn' } as const;

type Names = Record<(typeof nameColumns)[Language], string>;
type SentNames = { [Column in keyof Names]?: string | null };

/** A row's name in a language, or in simplified Chinese where it has no such translation. */
export const nameIn = (language: Language, table: 'dictType' | 'dictEntry') =>
  sql<string>`coalesce(nullif(${sql.ref(`${table}.${nameColumns[language]}`)}, ''), ${sql.ref(`${table}.nameZh`)})`;

/**
 * The three names after a save. Clients send back the name that they were shown, which may be a translation. It counts
 * only if it was changed, and then only for the caller's own language.
 */
export function namesToSave(language: Language, shown: string | null | undefined, sent: SentNames, stored?: Names) {
  const names: Names = {
    nameZh: sent.nameZh ?? stored?.nameZh ?? shown ?? '',
    nameTw: sent.nameTw ?? stored?.nameTw ?? '',
    nameEn: sent.nameEn ?? stored?.nameEn ?? '',
  };
  const changed = stored && shown && Object.values(nameColumns).every((column) => stored[column] !== shown);
  return changed ? { ...names, [nameColumns[language]]: shown } : names;
}
