import { Alert, Button, QRCode } from 'antd';
import { useEffect, useState } from 'react';
import { session } from '@shared/system/session';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';

/** Read from the clock rather than counted down, since timers stop while a computer sleeps. */
function useSecondsUntil(end: number) {
  const [now, setNow] = useState(Date.now);
  const left = Math.max(0, Math.ceil((end - now) / 1000));
  const running = left > 0;
  useEffect(() => {
    const timer = running ? setInterval(() => setNow(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  return left;
}

function ExpiringCode({ code, end }: { code: string; end: number }) {
  const t = useT();
  const seconds = useSecondsUntil(end);
  return (
    <>
      <QRCode
        type="svg"
        value={code}
        size={168}
        bgColor="#fff"
        aria-label={t('profile.code.title')}
        status={seconds > 0 ? 'active' : 'expired'}
        statusRender={() => <strong role="status">{t('profile.code.expired')}</strong>}
      />
      <span role="timer">{seconds > 0 && t('profile.code.left', { seconds })}</span>
    </>
  );
}

export function PersonalCode() {
  const t = useT();
  const query = useRead(session.personalCode, {}, { quiet: true });
  return (
    <div className="profile-code">
      <Loaded query={query}>
        {({ code, expires_in }) => (
          <>
            <ExpiringCode key={code} code={code} end={query.dataUpdatedAt + expires_in * 1000} />
            {query.error && <Alert type="error" showIcon title={query.error.message} />}
            <Button loading={query.isFetching} onClick={() => query.refetch()}>
              {t('profile.code.renew')}
            </Button>
          </>
        )}
      </Loaded>
      <span className="muted">{t('profile.code.hint')}</span>
    </div>
  );
}
