import { t } from '../api/texts';
import { Languages } from '../kit/Languages';
import { Screen } from '../kit/Screen';

export default function LanguageScreen() {
  return (
    <Screen title={t('common.language')} back>
      <Languages />
    </Screen>
  );
}
