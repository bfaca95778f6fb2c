import { Alert, Form, Input, type InputRef } from 'antd';
import { useEffect, useId, useRef, useState, type KeyboardEvent } from 'react';
import { overrideLimit, type Stop } from '@shared/crib/override';
import { submit } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { useStrayScans } from '@renderer/kit/inputs/use-stray-scans';
import { useClose } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';

export interface StopShown extends Stop {
  /** The refusal, with its rule and figures. */
  text: string;
}

/** Asks a foreman to let a stopped take through. Enter leads from field to field, so a scanner and a keyboard will do. */
export function OverrideDialog({ stop, onAllowed }: { stop: StopShown; onAllowed: () => unknown }) {
  const t = useT();
  const id = useId();
  const close = useClose();
  const { stopped, mayOverride, text } = stop;
  const badge = useRef<InputRef>(null);
  const reason = useRef<InputRef>(null);
  const password = useRef<InputRef>(null);
  const [missingBadge, setMissingBadge] = useState(false);

  const { form, formProps, busy, failure, refusal, refusedFields } = useRouteForm({
    contract: overrideLimit,
    toInput: (values) => ({ ...values, ...stopped, password: values.password || null }),
    async send(values) {
      setMissingBadge(!mayOverride && !values.badge);
      if (!mayOverride && !values.badge) return badge.current?.focus();
      await submit(overrideLimit, { ...stopped, reason: '', ...values }, { quiet: true });
      close();
      onAllowed();
    },
  });
  const [asksSecret, setAsksSecret] = useState(false);
  const secretRefused = refusedFields.includes('password');
  if (secretRefused && !asksSecret) setAsksSecret(true);

  // After the dialog has taken the focus for itself. What was refused is selected, so that the next scan replaces it.
  useEffect(() => {
    const next = secretRefused ? password : mayOverride ? reason : badge;
    const timer = setTimeout(() => next.current?.focus({ cursor: 'all' }), 50);
    return () => clearTimeout(timer);
  }, [refusal, secretRefused, mayOverride]);

  // A badge that is scanned at the reason must neither show nor be stored as one.
  useStrayScans(({ text: scanned, certain, erase, submit: enter }) => {
    if (!certain) return enter();
    erase();
    form.setFieldValue('badge', mayOverride ? null : scanned);
    reason.current?.focus();
  }, useShowing());

  function afterBadge(event: KeyboardEvent<HTMLInputElement>) {
    if (form.getFieldValue('reason')) return;
    event.preventDefault();
    if (event.currentTarget.value) reason.current?.focus();
  }

  return (
    <Dialog
      keyboard
      title={t('override.title')}
      width={600}
      okText={t('override.allow')}
      confirmLoading={busy}
      okButtonProps={{ htmlType: 'submit', form: id }}
    >
      <div className="dialog-lead">{text}</div>
      <Form {...formProps} name={id} labelWrap labelCol={{ flex: '0 0 170px' }}>
        {!mayOverride && (
          <Form.Item name="badge" label={t('override.field.badge')} extra={t('override.badgeHint')} required>
            <Input ref={badge} type="password" autoComplete="new-password" onPressEnter={afterBadge} />
          </Form.Item>
        )}
        <Form.Item name="reason" label={t('override.field.reason')} required>
          <Input ref={reason} autoComplete="off" />
        </Form.Item>
        {asksSecret && (
          <Form.Item name="password" label={t('override.field.password')} required>
            <Input ref={password} type="password" autoComplete="new-password" />
          </Form.Item>
        )}
      </Form>
      {(missingBadge || failure) && (
        <Alert type="error" showIcon title={missingBadge ? t('override.badgeFirst') : failure} />
      )}
    </Dialog>
  );
}
