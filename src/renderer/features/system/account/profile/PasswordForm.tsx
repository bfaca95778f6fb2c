import { Alert, App, Button, Form, Input } from 'antd';
import { useState } from 'react';
import * as z from 'zod';
import { rule } from '@shared/core/api/values';
import { profile } from '@shared/system/profile';
import { call } from '@renderer/api/call';
import { host } from '@renderer/host/current';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { useUnsaved } from '@renderer/kit/page-context';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

const route = profile.changePassword;
const input = route.input
  .safeExtend({ passwordAgain: z.string().min(1) })
  .refine(
    (form) => form.newPassword === form.passwordAgain,
    rule('account.error.passwordsDiffer', { field: 'passwordAgain' }),
  );

export function PasswordForm() {
  const t = useT();
  const { message } = App.useApp();
  const { user } = useAccount();
  const [unsaved, setUnsaved] = useState(false);
  useUnsaved(unsaved);

  /** Otherwise the sign-in page would offer the old password, and each try would count toward the lockout. */
  async function updateRemembered(password: string) {
    const { username = '' } = (await host.readRemembered()) ?? {};
    if (username && [user.userName.toLowerCase(), user.phonenumber].includes(username.toLowerCase()))
      await host.saveRemembered({ username, password });
  }

  const { form, formProps, busy, failure } = useRouteForm({
    contract: { ...route, input },
    async send(values) {
      const passwords = route.input.parse(values);
      await call(route, passwords, { quiet: true });
      form.resetFields();
      setUnsaved(false);
      message.success(t('profile.passwordChanged'));
      await updateRemembered(passwords.newPassword);
    },
  });

  const item = (name: keyof z.input<typeof input>) => ({ name, label: t.field('profile', name), required: true });
  return (
    <Form {...formProps} name="password" layout="vertical" onValuesChange={() => setUnsaved(true)}>
      {/* Tells a password manager whose password this is. */}
      <input autoComplete="username" value={user.userName} readOnly hidden />
      <div className="profile-fields">
        <Form.Item {...item('oldPassword')}>
          <Input.Password autoComplete="current-password" />
        </Form.Item>
        <Form.Item {...item('newPassword')} className="profile-new-row">
          <Input.Password autoComplete="new-password" />
        </Form.Item>
        <Form.Item {...item('passwordAgain')}>
          <Input.Password autoComplete="new-password" />
        </Form.Item>
      </div>
      <p className="muted">{t('profile.passwordHint')}</p>
      {failure && <Alert type="error" showIcon title={failure} />}
      <Button type="primary" htmlType="submit" loading={busy}>
        {t('profile.password')}
      </Button>
    </Form>
  );
}
