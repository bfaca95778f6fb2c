import { Alert, Button, Form, Input, Result } from 'antd';
import { useMemo, useState } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import type { Sent } from '@shared/core/api/route';
import { optionalText, rule, text } from '@shared/core/api/values';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { CaptchaInput, useCaptcha } from './Captcha';
import { EntryFrame } from './EntryFrame';

/** What happened, and a link back to the sign-in page. */
function EntryNotice({ status, title, hint }: { status: 'info' | 'success'; title: string; hint: string }) {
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

function RegisterForm({ captcha, onDone }: Props) {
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
