import { Alert, App, Button, Form, Input, Radio } from 'antd';
import { useEffect, useState } from 'react';
import * as z from 'zod';
import type { Sent } from '@shared/core/api/route';
import { rule } from '@shared/core/api/values';
import { profile, sexes } from '@shared/system/profile';
import { call } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';
import { host } from '@renderer/host/current';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { useUnsaved } from '@renderer/kit/page-context';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

export function DetailsForm() {
  const t = useT();
  const { message } = App.useApp();
  const { user, factory } = useAccount();
  const [unsaved, setUnsaved] = useState(false);
  useUnsaved(unsaved);

  const { form, formProps, busy, failure } = useRouteForm({
    contract: profile.edit,
    rules: factory,
    onEdit: () => setUnsaved(true),
    async send(values, idempotencyKey) {
      await submit(profile.edit, values as Sent<typeof profile.edit>, { quiet: true, idempotencyKey });
      form.setFields(Object.keys(values).map((name) => ({ name, touched: false })));
      setUnsaved(false);
      message.success(t('profile.saved'));
    },
  });

  // A change made elsewhere shows here, except in a field that is being edited.
  const { nickName, phonenumber, email, sex } = user;
  useEffect(() => {
    const saved = Object.entries({ nickName, phonenumber, email, sex });
    form.setFields(
      saved.filter(([name]) => !form.isFieldTouched(name)).map(([name, value]) => ({ name, value, touched: false })),
    );
  }, [form, nickName, phonenumber, email, sex]);

  const item = (name: keyof Sent<typeof profile.edit>) => ({ name, label: t.field('profile', name) });
  return (
    <Form {...formProps} name="details" layout="vertical">
      <div className="profile-fields">
        <Form.Item {...item('nickName')} required>
          <Input autoComplete="name" />
        </Form.Item>
        <Form.Item {...item('phonenumber')}>
          <Input type="tel" autoComplete="tel" />
        </Form.Item>
        <Form.Item {...item('email')}>
          <Input inputMode="email" autoComplete="email" />
        </Form.Item>
        <Form.Item {...item('sex')}>
          <Radio.Group
            aria-label={t('profile.field.sex')}
            options={sexes.values.map((value) => ({ value, label: t(sexes.label(value)) }))}
          />
        </Form.Item>
      </div>
      {failure && <Alert type="error" showIcon title={failure} />}
      <Button type="primary" htmlType="submit" loading={busy}>
        {t('profile.save')}
      </Button>
    </Form>
  );
}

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
    onEdit: () => setUnsaved(true),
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
    <Form {...formProps} name="password" layout="vertical">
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
