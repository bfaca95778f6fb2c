import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../api/call';
import { useRead } from '../api/queries';
import { routes } from '../api/routes';
import { useNetwork, useSession } from '../api/session';
import { t } from '../api/texts';
import { Languages } from '../kit/Languages';
import { Screen } from '../kit/Screen';
import { beginSession } from './sign-in';

const lastName = 'terminal-user-name';

export function PasswordScreen({ onPair }: { onPair: () => void }) {
  const notice = useSession((state) => state.notice);
  const { offline } = useNetwork();
  // A code lives two minutes, so the picture is renewed a little before that.
  const captcha = useRead(routes.captcha, {}, { poll: offline ? 3000 : 110_000 });
  const [username, setUsername] = useState(localStorage.getItem(lastName) ?? '');
  const [password, setPassword] = useState('');
  const [code, setCode] = useState('');

  const signIn = useMutation({
    networkMode: 'always',
    async mutationFn() {
      const input = { username: username.trim(), password, code, uuid: captcha.data?.uuid };
      await beginSession((await call(routes.signIn, input)).access_token);
      localStorage.setItem(lastName, input.username);
    },
    onError() {
      // Any attempt uses the code up.
      setCode('');
      void captcha.refetch();
    },
  });

  const problem = signIn.error?.message ?? notice;
  return (
    <Screen title={t('terminal.title')} footer={<Languages />}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate();
        }}
      >
        <label>
          {t('terminal.signIn.name')}
          <input
            required
            autoComplete="username"
            autoCapitalize="none"
            value={username}
            onChange={({ target }) => setUsername(target.value)}
          />
        </label>
        <label>
          {t('terminal.signIn.password')}
          <input
            required
            type="password"
            autoComplete="current-password"
            value={password}
            onChange={({ target }) => setPassword(target.value)}
          />
        </label>
        {captcha.data?.captchaEnabled && (
          <div className="side-by-side captcha">
            <label>
              {t('terminal.signIn.code')}
              <input required autoComplete="off" value={code} onChange={({ target }) => setCode(target.value)} />
            </label>
            <button type="button" aria-label={t('terminal.signIn.newCode')} onClick={() => captcha.refetch()}>
              <img src={`data:image/png;base64,${captcha.data.img}`} alt="" />
            </button>
          </div>
        )}
        {problem && (
          <p className="note bad" role="alert">
            {problem}
          </p>
        )}
        <button className="button primary" disabled={signIn.isPending}>
          {t('terminal.signIn.submit')}
        </button>
      </form>
      <button type="button" className="pair-link" onClick={onPair}>
        {t('terminal.tablet.pair')}
      </button>
    </Screen>
  );
}
