import { Result } from 'antd';
import { Link } from 'react-router-dom';
import { useT } from '@renderer/state/i18n';

/** The end of the road on a page before sign-in: what happened, and the way back. */
export function EntryNotice({ status, title, hint }: { status: 'info' | 'success'; title: string; hint: string }) {
  const t = useT();
  return (
    <Result
      className="entry-notice"
      status={status}
      title={<h2>{title}</h2>}
      subTitle={hint}
      extra={<Link to="/login">{t('account.toSignIn')}</Link>}
    />
  );
}
