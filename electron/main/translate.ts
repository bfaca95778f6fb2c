import { app } from 'electron';
import { createInstance } from 'i18next';
import { languageOfFile, pickLanguage } from '@shared/core/i18n/languages';
import { i18nextOptions, typedTranslate, type Translate } from '@shared/core/i18n/messages';
import type { Settings } from './settings';

const files = import.meta.glob<object>('@locales/*/{core,sign-in}.json', { eager: true, import: 'default' });

/** For native menus and dialogs, in the language that the console shows. It has only the texts that load before sign-in. */
export function nativeTranslator(settings: Settings): Translate {
  const i18n = createInstance();
  void i18n.init({ ...i18nextOptions, resources: {} });
  for (const [path, messages] of Object.entries(files))
    i18n.addResourceBundle(languageOfFile(path), 'translation', messages);
  const language = () => settings.get('preferences').language ?? pickLanguage([app.getLocale()]);
  return typedTranslate((key, options) => i18n.t(key, { ...options, lng: language() }));
}
