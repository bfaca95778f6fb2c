import { app } from 'electron';
import { createInstance } from 'i18next';
import { pickLanguage } from '@shared/core/i18n/languages';
import { i18nextOptions, typedTranslate, type Translate } from '@shared/core/i18n/messages';
import type { Settings } from './settings';

const files = import.meta.glob<object>('@locales/*/{common,desktop}.json', { eager: true, import: 'default' });

/** For native menus and dialogs, in the language that the console shows. It has only the `common` and `desktop` texts. */
export function nativeTranslator(settings: Settings): Translate {
  const i18n = createInstance();
  void i18n.init({ ...i18nextOptions, resources: {} });
  for (const [path, messages] of Object.entries(files)) {
    const [, language = '', area = ''] = /([\w-]+)\/(\w+)\.json$/.exec(path) ?? [];
    i18n.addResourceBundle(language, 'translation', { [area]: messages });
  }
  const language = () => settings.get('preferences').language ?? pickLanguage([app.getLocale()]);
  return typedTranslate((key, options) => i18n.t(key, { ...options, lng: language() }));
}
