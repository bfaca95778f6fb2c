export const languages = ['zh-CN', 'zh-TW', 'en'] as const;
export type Language = (typeof languages)[number];

export const defaultLanguage: Language = 'zh-CN';

/** Each language in its own words, as a selector shows it. */
export const languageNames: Record<Language, string> = { 'zh-CN': '简体中文', 'zh-TW': '繁體中文', en: 'English' };

function languageOfTag(tag: string): Language | undefined {
  const [primary, ...rest] = tag.trim().toLowerCase().split(/[-_;]/);
  if (primary === 'en') return 'en';
  if (primary === 'tw') return 'zh-TW';
  if (primary !== 'zh') return undefined;
  const traditional = !rest.includes('hans') && rest.some((part) => ['hant', 'tw', 'hk', 'mo'].includes(part));
  return traditional ? 'zh-TW' : 'zh-CN';
}

/** The first language that we speak in a list of tags, such as a browser's or an Accept-Language header's. */
export const pickLanguage = (tags: readonly string[]): Language =>
  tags.map(languageOfTag).find((language) => language !== undefined) ?? defaultLanguage;

/** A name that an administrator gives in up to three languages. Simplified Chinese stands in for a missing one. */
export const inLanguage = (language: Language, zh: string, tw: string, en: string) =>
  ({ 'zh-CN': zh, 'zh-TW': tw, en })[language] || zh;

/** Of a file in `locales`. */
export const languageOfFile = (path: string) => path.split('/').at(-2) as Language;
