import { useBackend } from '../api/backend';
import { useT } from '../state/i18n';
import { ColourTag } from './StatusTag';

/** Shows wherever the data is the demo factory's. */
export function DemoMark() {
  const t = useT();
  return useBackend((state) => state.health?.demo) ? <ColourTag colour="orange">{t('common.demo')}</ColourTag> : null;
}
