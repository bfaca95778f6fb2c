import { Alert, App, Form, Input, Modal, Typography } from 'antd';
import { useId, useState } from 'react';
import * as z from 'zod';
import { rule } from '@shared/core/api/values';
import { recoveryForm, type DesktopApi } from '@shared/system/desktop/ipc';
import { ApiError } from '@renderer/api/error';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { useLanguage, useT } from '@renderer/state/i18n';

const input = recoveryForm
  .extend({ passwordAgain: z.string().min(1) })
  .refine(
    (form) => form.password === form.passwordAgain,
    rule('account.error.passwordsDiffer', { field: 'passwordAgain' }),
  );

/** Resets a forgotten administrator's password. It goes to the server over the app's own channel, not over HTTP. */
export default function RecoveryDialog({ desktop, onClose }: { desktop: DesktopApi; onClose: () => void }) {
  const t = useT();
  const id = useId();
  const { message } = App.useApp();
  const language = useLanguage((state) => state.language);
  const [issued, setIssued] = useState<{ file?: string; failure?: string }>({});

  async function issueCode() {
    const outcome = await desktop.beginRecovery(language);
    setIssued(outcome.ok ? { file: outcome.value } : { failure: t(outcome.failure.key, outcome.failure.params) });
  }

  const { formProps, busy, failure } = useRouteForm({
    contract: { input, area: 'account' },
    async send(values) {
      const outcome = await desktop.finishRecovery(recoveryForm.parse(values));
      if (outcome.ok) {
        message.success(t('desktop.recovery.done'));
        return onClose();
      }
      const cause = t(outcome.failure.key, outcome.failure.params);
      if (outcome.failure.key === 'desktop.error.codeExpired') return setIssued({ failure: cause });
      throw new ApiError('refused', cause);
    },
  });

  const { file } = issued;
  const problem = file ? failure : issued.failure;
  return (
    <Modal
      open
      centered
      title={t('desktop.recovery.title')}
      mask={{ closable: false }}
      onCancel={onClose}
      cancelText={t('common.cancel')}
      okText={t(file ? 'desktop.recovery.finish' : 'desktop.recovery.begin')}
      onOk={file ? undefined : () => void issueCode()}
      okButtonProps={file ? { htmlType: 'submit', form: id, danger: true } : undefined}
      confirmLoading={busy}
    >
      {file ? (
        <p>
          {t('desktop.recovery.openFile')} <Typography.Text code>{file}</Typography.Text>
        </p>
      ) : (
        <>
          <p>{t('desktop.recovery.others')}</p>
          <p>{t('desktop.recovery.explanation')}</p>
        </>
      )}
      <Form {...formProps} name={id} layout="vertical">
        {file &&
          (['code', 'userName', 'password', 'passwordAgain'] as const).map((name) => (
            <Form.Item
              key={name}
              name={name}
              label={name === 'password' ? t('desktop.recovery.newPassword') : t.field('account', name)}
              required
              style={{ marginBottom: 12 }}
            >
              {name.startsWith('password') ? (
                <Input.Password autoComplete="new-password" />
              ) : (
                <Input autoComplete="off" autoFocus={name === 'code'} />
              )}
            </Form.Item>
          ))}
      </Form>
      {problem && <Alert type="error" showIcon title={problem} />}
    </Modal>
  );
}
