import { Alert, Button, Form, Input } from 'antd';
import { useMemo } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import type { Sent } from '@shared/core/api/route';
import { optionalText, rule, text } from '@shared/core/api/values';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { useT } from '@renderer/state/i18n';
import { CaptchaInput, type useCaptcha } from './Captcha';

const inputOf = (needsCode: boolean) =>
  session.register.input
    .extend({
      nickName: text(30),
      // Only the server knows this factory's phone pattern before sign-in.
      phonenumber: optionalText(20),
      passwordAgain: z.string().min(1),
      code: needsCode ? text(20) : optionalText(20),
    })
    .refine(
      (form) => form.password === form.passwordAgain,
      rule('account.error.passwordsDiffer', { field: 'passwordAgain' }),
    );

interface Props {
  captcha: ReturnType<typeof useCaptcha>;
  onDone: (username: string) => void;
}

export function RegisterForm({ captcha, onDone }: Props) {
  const t = useT();
  const needsCode = captcha.data?.captchaEnabled !== false;
  const contract = useMemo(() => ({ ...session.register, input: inputOf(needsCode) }), [needsCode]);

  const { form, formProps, busy, failure } = useRouteForm({
    contract,
    async send({ passwordAgain: _again, ...typed }) {
      const input = { ...(typed as Sent<typeof session.register>), uuid: captcha.data?.uuid };
      await call(session.register, input, { quiet: true, isToken: false }).catch((error: unknown) => {
        // Any attempt uses the code up.
        form.setFieldValue('code', '');
        void captcha.refetch();
        throw error;
      });
      onDone(input.username.trim());
    },
  });

  const item = (name: string) => ({ name, label: t.field(contract.area, name), required: name !== 'phonenumber' });
  return (
    <Form {...formProps} name="register" layout="vertical" className="register-form">
      <h2>{t('account.register')}</h2>
      <p className="muted">{t('account.registerHint')}</p>
      <Form.Item {...item('username')}>
        <Input autoComplete="username" autoFocus />
      </Form.Item>
      <div className="register-pairs">
        <Form.Item {...item('nickName')}>
          <Input autoComplete="name" />
        </Form.Item>
        <Form.Item {...item('phonenumber')}>
          <Input type="tel" autoComplete="tel" />
        </Form.Item>
        <Form.Item {...item('password')}>
          <Input.Password autoComplete="new-password" />
        </Form.Item>
        <Form.Item {...item('passwordAgain')}>
          <Input.Password autoComplete="new-password" />
        </Form.Item>
      </div>
      {needsCode && (
        <Form.Item name="code">
          <CaptchaInput captcha={captcha} />
        </Form.Item>
      )}
      {failure && <Alert type="error" showIcon title={failure} />}
      <Button type="primary" size="large" htmlType="submit" block loading={busy}>
        {t('account.registerSubmit')}
      </Button>
      <Link className="entry-link" to="/login">
        {t('account.toSignIn')}
      </Link>
    </Form>
  );
}
