import { Form, Input } from 'antd';
import { useId, useState } from 'react';
import { userImport } from '@shared/system/users';
import { ImportDialog } from '@renderer/kit/list/ImportDialog';
import { useT } from '@renderer/state/i18n';

export function ImportUsers() {
  const t = useT();
  const id = useId();
  const [password, setPassword] = useState('');
  return (
    <ImportDialog routes={userImport} input={password ? { password } : {}}>
      {(disabled) => (
        <Form.Item
          label={t('user.importPassword')}
          htmlFor={id}
          extra={t('user.importPasswordHint')}
          style={{ margin: 0 }}
        >
          <Input.Password
            id={id}
            value={password}
            disabled={disabled}
            autoComplete="new-password"
            onChange={({ target }) => setPassword(target.value)}
          />
        </Form.Item>
      )}
    </ImportDialog>
  );
}
