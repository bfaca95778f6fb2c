import { Button, Input, Space, type InputProps } from 'antd';
import { useT } from '@renderer/state/i18n';
import { useHost } from './use-restore';

type Props = Omit<InputProps, 'onChange'> & { onChange?: (folder: string) => void };

/** A folder on the server. It can be browsed for only when this PC is the server. */
export function FolderInput({ onChange, ...input }: Props) {
  const t = useT();
  const desktop = useHost();
  const choose = () => desktop?.chooseFolder().then((folder) => folder && onChange?.(folder));
  return (
    <Space.Compact block>
      <Input {...input} autoComplete="off" onChange={({ target }) => onChange?.(target.value)} />
      {desktop && <Button onClick={choose}>{t('backup.chooseFolder')}</Button>}
    </Space.Compact>
  );
}
