import type { Language } from '@shared/core/i18n/languages';
import { feedback } from '../state/feedback';
import { applyLanguage, translate } from '../state/i18n';
import { setPreferences } from '../state/preferences';
import { queryClient, watching } from './queries';

/** Menus, dictionaries and place names come translated from the server, so they are fetched again. */
export async function followLanguage(language: Language) {
  await applyLanguage(language);
  void queryClient.invalidateQueries(watching);
}

export async function chooseLanguage(language: Language) {
  setPreferences({ language });
  await followLanguage(language);
  feedback().message.success(translate('common.languageChanged'));
}
