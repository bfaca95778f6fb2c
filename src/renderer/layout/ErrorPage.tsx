import { Button, Result } from 'antd';
import { useNavigate } from 'react-router-dom';
import { useT } from '../state/i18n';

/** /401, /404, and a page that was withdrawn while it was open. They show inside the layout, so that a mistyped address closes nobody's tabs. */
export function ErrorPage({ status }: { status: '401' | '404' | 'withdrawn' }) {
  const t = useT();
  const navigate = useNavigate();
  const home = (
    <Button type="primary" onClick={() => navigate('/')}>
      {t('route.toHome')}
    </Button>
  );
  return (
    <Result status="warning" title={t(`route.${status}.title`)} subTitle={t(`route.${status}.advice`)} extra={home} />
  );
}

export function UnavailablePage() {
  const t = useT();
  return <Result status="info" title={t('layout.unavailable')} />;
}
