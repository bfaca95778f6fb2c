import { Alert, Button } from 'antd';
import { Link } from 'react-router-dom';
import { demoAccounts, demoPassword, demoSupplier } from '@shared/system/demo';
import { DemoMark } from '@renderer/kit/DemoMark';
import { useVersionPolling, VersionNotice } from '@renderer/kit/VersionNotice';
import { useIsDemo } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { EntryFrame, ServerLine } from './EntryFrame';
import { SignInForm } from './SignInForm';

export function SignInPage() {
  const t = useT();
  const demo = useIsDemo();
  const revoked = useSession((state) => state.revoked);
  useVersionPolling();
  return (
    <EntryFrame>
      <VersionNotice style={{ marginBottom: 16 }} />
      {revoked && <Alert type="warning" showIcon title={t(`account.revoked.${revoked}`)} />}
      <SignInForm
        onSignedIn={(token) => useSession.setState({ token, expired: false, revoked: null })}
        footer={(form, registerEnabled) => (
          <>
            {registerEnabled && (
              <Link className="entry-link" to="/register">
                {t('account.register')}
              </Link>
            )}
            {demo && (
              <div className="demo-accounts">
                <p>
                  <DemoMark /> {t('account.demoHint', { password: demoPassword })}
                </p>
                {[...demoAccounts, demoSupplier].map((username) => (
                  <Button
                    key={username}
                    size="small"
                    onClick={() => form.setFieldsValue({ username, password: demoPassword })}
                  >
                    {t(`account.demoAccount.${username}`)}
                  </Button>
                ))}
              </div>
            )}
          </>
        )}
      />
      <ServerLine />
    </EntryFrame>
  );
}
