import { Alert, Button, type AlertProps } from 'antd';
import { useEffect } from 'react';
import { minute } from '@shared/core/time';
import { recheckVersion } from '../api/backend';
import { host } from '../host/current';
import { useT } from '../state/i18n';
import { useServerVersion, versionAdvice } from '../state/version';

/** For where there is no event stream, whose reopening would tell that the server has restarted. */
export function useVersionPolling() {
  useEffect(() => {
    const recheck = () => void recheckVersion();
    const timer = setInterval(recheck, minute);
    addEventListener('focus', recheck);
    return () => {
      clearInterval(timer);
      removeEventListener('focus', recheck);
    };
  }, []);
}

/** Shows while the server has another version than this console. */
export function VersionNotice(props: Pick<AlertProps, 'banner' | 'closable' | 'style'>) {
  const t = useT();
  const advice = versionAdvice(useServerVersion());
  if (!advice) return null;
  const reload = (
    <Button size="small" onClick={() => location.reload()}>
      {t('backend.version.reload')}
    </Button>
  );
  return (
    <Alert {...props} type="warning" showIcon title={t(advice.key, advice.params)} action={!host.desktop && reload} />
  );
}
