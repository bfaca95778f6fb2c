import { createInstance, type Resource } from 'i18next';
import { languages, type Language } from '@shared/core/i18n/languages';
import { i18nextOptions, typedTranslate, type MessageKey, type Translate } from '@shared/core/i18n/messages';

const files = import.meta.glob<object>('@locales/*/*.json', { eager: true, import: 'default' });

function resourcesOf(language: Language): Resource[string] {
  const areas = Object.entries(files).flatMap(([path, messages]) => {
    const [, folder, area = ''] = /([\w-]+)\/(\w+)\.json$/.exec(path) ?? [];
    return folder === language ? [[area, messages] as const] : [];
  });
  return { translation: Object.fromEntries(areas) };
}

const i18n = createInstance();
void i18n.init({
  ...i18nextOptions,
  resources: Object.fromEntries(languages.map((name) => [name, resourcesOf(name)])),
});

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
