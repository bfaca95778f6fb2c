import { useState } from 'react';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { useCaptcha } from './Captcha';
import { EntryFrame } from './EntryFrame';
import { EntryNotice } from './EntryNotice';
import { RegisterForm } from './RegisterForm';

export default function RegisterPage() {
  const t = useT();
  const captcha = useCaptcha(useSession((state) => state.offline));
  const [name, setName] = useState<string>();

  return (
    <EntryFrame>
      {name ? (
        <EntryNotice status="success" title={t('account.registered')} hint={t('account.registeredHint', { name })} />
      ) : (
        <Loaded query={captcha}>
          {({ registerEnabled }) =>
            registerEnabled ? (
              <RegisterForm captcha={captcha} onDone={setName} />
            ) : (
              <EntryNotice status="info" title={t('account.registerOff')} hint={t('account.registerOffHint')} />
            )
          }
        </Loaded>
      )}
    </EntryFrame>
  );
}
