import { LockOutlined, UserOutlined } from '@ant-design/icons';
import { Alert, App, Button, Checkbox, Form, Input, type FormInstance } from 'antd';
import { useEffect, useMemo, type ReactNode } from 'react';
import type { Sent } from '@shared/core/api/route';
import { text } from '@shared/core/api/values';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { host } from '@renderer/host/current';
import { useRouteForm, type Values } from '@renderer/kit/form/use-route-form';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { CaptchaInput, useCaptcha } from './Captcha';
import './entry.css';

interface Props {
  /** Who was signed in until the session expired. */
  userName?: string;
  /** Given the token, once this computer has saved it. */
  onSignedIn: (token: string) => unknown;
  /** Under the form. */
  footer?: (form: FormInstance<Values>, registerEnabled: boolean) => ReactNode;
}

export function SignInForm({ userName, onSignedIn, footer }: Props) {
  const t = useT();
  const { notification } = App.useApp();
  const captcha = useCaptcha(useSession((state) => state.offline));
  const needsCode = captcha.data?.captchaEnabled !== false;
  const contract = useMemo(
    () => (needsCode ? { ...session.signIn, input: session.signIn.input.extend({ code: text(20) }) } : session.signIn),
    [needsCode],
  );

  const { form, formProps, busy, failure } = useRouteForm({
    contract,
    async send({ remember, ...typed }) {
      const { password, code, ...rest } = typed as Sent<typeof session.signIn>;
      const username = rest.username.trim();
      const signedIn = await call(
        session.signIn,
        { username, password, code, uuid: captcha.data?.uuid },
        { quiet: true, isToken: false },
      ).catch((error: unknown) => {
        // Any attempt uses the code up.
        form.setFieldValue('code', '');
        void captcha.refetch();
        throw error;
      });
      const [place] = await Promise.all([
        host.saveToken(signedIn.access_token, signedIn.expires_in),
        host.saveRemembered(remember ? { username, password } : null),
      ]);
      if (place === 'memory') notification.warning({ title: t('account.notRemembered'), duration: 12 });
      await onSignedIn(signedIn.access_token);
    },
  });

  useEffect(() => {
    void host
      .readRemembered()
      .then(
        (remembered) => remembered && !form.isFieldsTouched() && form.setFieldsValue({ ...remembered, remember: true }),
      );
  }, [form]);

  const problem = captcha.error?.message ?? failure;
  const labelled = (name: 'username' | 'password') => ({
    placeholder: t.field('account', name),
    'aria-label': t.field('account', name),
  });
  return (
    <>
      <Form {...formProps} size="large" className="sign-in-form" initialValues={{ username: userName }}>
        <Form.Item name="username">
          <Input
            {...labelled('username')}
            prefix={<UserOutlined aria-hidden />}
            autoComplete="username"
            autoFocus={!userName}
          />
        </Form.Item>
        <Form.Item name="password">
          <Input.Password
            {...labelled('password')}
            prefix={<LockOutlined aria-hidden />}
            autoComplete="current-password"
          />
        </Form.Item>
        {needsCode && (
          <Form.Item name="code">
            <CaptchaInput captcha={captcha} />
          </Form.Item>
        )}
        <Form.Item name="remember" valuePropName="checked" style={{ margin: '-8px 0 8px' }}>
          <Checkbox>{t('account.remember')}</Checkbox>
        </Form.Item>
        {problem && <Alert type="error" showIcon title={problem} />}
        <Button type="primary" htmlType="submit" block loading={busy}>
          {t('account.signIn')}
        </Button>
      </Form>
      {footer?.(form, !!captcha.data?.registerEnabled)}
    </>
  );
}
