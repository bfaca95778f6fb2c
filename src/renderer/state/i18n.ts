import type { Locale } from 'antd/es/locale';
import dayjs from 'dayjs';
import 'dayjs/locale/zh-cn';
import 'dayjs/locale/zh-tw';
import { createInstance } from 'i18next';
import { createContext, useContext, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { defaultLanguage, languageOfFile, type Language } from '@shared/core/i18n/languages';
import {
  i18nextOptions,
  typedTranslate,
  type MessageKey,
  type MessageParams,
  type Translate,
} from '@shared/core/i18n/messages';
import { useBackend } from './backend';

const files = import.meta.glob<object>('@locales/*/*.json', { import: 'default' });

/** What the pages before sign-in need. The rest loads with the console. */
const beforeSignIn = /\/(core|sign-in)\.json$/;

const antdLocales: Record<Language, () => Promise<{ default: Locale }>> = {
  'zh-CN': () => import('antd/es/locale/zh_CN'),
  'zh-TW': () => import('antd/es/locale/zh_TW'),
  en: () => import('antd/es/locale/en_GB'),
};

const i18n = createInstance();
void i18n.init({ ...i18nextOptions, lng: defaultLanguage, fallbackLng: false, resources: {} });

export const useLanguage = create<{ language: Language; antd?: Locale }>(() => ({ language: defaultLanguage }));

let wholeConsole = false;

async function loadMessages(language: Language) {
  await Promise.all(
    Object.entries(files).map(async ([path, load]) => {
      if (languageOfFile(path) === language && (wholeConsole || beforeSignIn.test(path)))
        i18n.addResourceBundle(language, 'translation', await load());
    }),
  );
}

export function loadConsoleMessages() {
  wholeConsole = true;
  return loadMessages(useLanguage.getState().language);
}

/** Changes every text in place, with no reload. */
export async function applyLanguage(language: Language) {
  const [antd] = await Promise.all([antdLocales[language](), loadMessages(language)]);
  dayjs.locale(language.toLowerCase());
  await i18n.changeLanguage(language);
  useLanguage.setState({ language, antd: antd.default });
  document.documentElement.lang = language;
  document.title = translate('common.appTitle');
}

/** For code outside a component. Components use `useT`, so that they follow a change of language. */
export const translate: Translate = typedTranslate((key, options) => i18n.t(key, options));

/** For the root alone, which hands it down: a table's hundreds of cells would each subscribe to the language. */
export function useRootTranslate(): Translate {
  const { t } = useTranslation(undefined, { i18n, useSuspense: false });
  const { texts } = useBackend();
  return useMemo(() => {
    const typed = typedTranslate((key, options) => t(key, options));
    function forBackend(key: MessageKey, params?: MessageParams) {
      const { [key]: message = { key, params } } = texts;
      return message ? typed(message.key, message.params) : '';
    }
    return Object.assign(forBackend, { field: typed.field.bind(typed) });
  }, [t, texts]);
}

export const TranslateContext = createContext(translate);
export const useT = () => useContext(TranslateContext);
