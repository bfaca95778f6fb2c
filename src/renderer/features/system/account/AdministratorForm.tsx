import { Alert, Button, Flex, Form, Input } from 'antd';
import * as z from 'zod';
import { rule } from '@shared/core/api/values';
import { administratorForm } from '@shared/system/session';
import { ApiError } from '@renderer/api/error';
import { host } from '@renderer/host/current';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { useT } from '@renderer/state/i18n';
import { SecondPlace } from '../desktop/SecondPlace';

const input = administratorForm
  .extend({ passwordAgain: z.string().min(1) })
  .refine(
    (form) => form.password === form.passwordAgain,
    rule('account.error.passwordsDiffer', { field: 'passwordAgain' }),
  );

/** An empty factory's first step. It goes to the server over the app's own channel, not over HTTP. */
export function AdministratorForm({ onDone, onBack }: { onDone: () => void; onBack: () => void }) {
  const t = useT();
  const { formProps, busy, failure } = useRouteForm({
    contract: { input, area: 'account' },
    async send(values) {
      const outcome = await host.desktop?.createAdministrator(administratorForm.parse(values));
      if (outcome?.ok === false) throw new ApiError('refused', t(outcome.failure.key, outcome.failure.params));
      onDone();
    },
  });

  return (
    <Form {...formProps} layout="vertical" initialValues={{ userName: 'admin' }}>
      <h2>{t('desktop.createAdministrator')}</h2>
      {(['companyName', 'nickName', 'userName', 'password', 'passwordAgain'] as const).map((name) => (
        <Form.Item key={name} name={name} label={t.field('account', name)} required style={{ marginBottom: 12 }}>
          {name.startsWith('password') ? (
            <Input.Password autoComplete="new-password" />
          ) : (
            <Input autoFocus={name === 'companyName'} />
          )}
        </Form.Item>
      ))}
      {host.desktop && <SecondPlace desktop={host.desktop} />}
      {failure && <Alert type="error" showIcon title={failure} />}
      <Flex justify="space-between" style={{ marginTop: 20 }}>
        <Button onClick={onBack}>{t('common.back')}</Button>
        <Button type="primary" htmlType="submit" loading={busy}>
          {t('desktop.create')}
        </Button>
      </Flex>
    </Form>
  );
}
