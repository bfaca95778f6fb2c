import { useIsDemo } from '../state/backend';
import { useT } from '../state/i18n';
import { ColourTag } from './StatusTag';

/** Shows wherever the data is the demo factory's. */
export function DemoMark() {
  const t = useT();
  return useIsDemo() ? <ColourTag colour="orange">{t('common.demo')}</ColourTag> : null;
}
