import { createInstance } from 'i18next';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { languageOfFile, pickLanguage, type Language } from '@shared/core/i18n/languages';
import { i18nextOptions, typedTranslate } from '@shared/core/i18n/messages';

const files = import.meta.glob<object>('@locales/*/*.json', { import: 'default' });

const i18n = createInstance();
void i18n.init({ ...i18nextOptions, fallbackLng: false, resources: {} });

export const useLanguage = create<{ language: Language }>()(
  persist(() => ({ language: pickLanguage(navigator.languages) }), { name: 'terminal-language' }),
);

/** The files of `locales` that are in use. */
const wanted = new Set(['core', 'terminal']);

const load = (language: Language) =>
  Promise.all(
    Object.entries(files).map(async ([path, read]) => {
      if (languageOfFile(path) === language && [...wanted].some((name) => path.endsWith(`/${name}.json`)))
        i18n.addResourceBundle(language, 'translation', await read());
    }),
  );

/** Adds other modules' texts, by the names of their files. */
export async function loadTexts(names: readonly string[]) {
  for (const name of names) wanted.add(name);
  await load(useLanguage.getState().language);
}

/** The whole terminal is drawn anew when the language changes, so components call this directly. */
export const t = typedTranslate((key, options) => i18n.t(key, options));

export async function applyLanguage(language: Language) {
  await load(language);
  await i18n.changeLanguage(language);
  useLanguage.setState({ language });
  document.documentElement.lang = language;
  document.title = t('terminal.title');
}
