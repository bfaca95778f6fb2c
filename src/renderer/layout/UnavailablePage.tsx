import { Result } from 'antd';
import { useT } from '../state/i18n';

export function UnavailablePage() {
  const t = useT();
  return <Result status="info" title={t('layout.unavailable')} />;
}
