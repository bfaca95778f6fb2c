import { languageNames, languages } from '@shared/core/i18n/languages';
import { queryClient } from '../api/queries';
import { applyLanguage, t, useLanguage } from '../api/texts';
import { Button } from './Button';

export function Languages() {
  const { language } = useLanguage();
  return (
    <div className="side-by-side languages" role="group" aria-label={t('common.language')}>
      {languages.map((one) => (
        <Button
          key={one}
          chosen={one === language}
          // Names of places and choices come translated from the server.
          onClick={() => applyLanguage(one).then(() => void queryClient.invalidateQueries())}
        >
          <span lang={one}>{languageNames[one]}</span>
        </Button>
      ))}
    </div>
  );
}
