import { createInstance } from 'i18next';
import { languageOfFile, type Language } from '@shared/core/i18n/languages';
import { i18nextOptions, typedTranslate, type Area, type MessageKey, type Translate } from '@shared/core/i18n/messages';

const files = import.meta.glob<object>('@locales/*/*.json', { eager: true, import: 'default' });

const i18n = createInstance();
void i18n.init({ ...i18nextOptions, resources: {} });
for (const [path, messages] of Object.entries(files))
  i18n.addResourceBundle(languageOfFile(path), 'translation', messages);

export const areas = Object.keys(i18n.getResourceBundle('en', 'translation') as object) as Area[];

const translatorOf = (lng: Language) => typedTranslate((key, options) => i18n.t(key, { ...options, lng }));

export const translators: Record<Language, Translate> = {
  'zh-CN': translatorOf('zh-CN'),
  'zh-TW': translatorOf('zh-TW'),
  en: translatorOf('en'),
};

/** A message as the three name columns of a row that an administrator may later rename. */
export const inEveryLanguage = (key: MessageKey) => ({
  nameZh: translators['zh-CN'](key),
  nameTw: translators['zh-TW'](key),
  nameEn: translators.en(key),
});
