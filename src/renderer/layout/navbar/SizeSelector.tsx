import { FontSizeOutlined } from '@ant-design/icons';
import { App, Dropdown } from 'antd';
import { sizes } from '@shared/system/preferences';
import { useT } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';
import { IconButton } from './IconButton';

export function SizeSelector() {
  const t = useT();
  const { message } = App.useApp();
  const current = usePreferences((state) => state.size);
  const items = sizes.map((size) => ({
    key: size,
    label: t(`layout.size.${size}`),
    onClick() {
      setPreferences({ size });
      message.success({ key: 'size', content: t('layout.size.changed') });
    },
  }));
  return (
    <Dropdown trigger={['click']} menu={{ items, selectedKeys: [current] }}>
      <IconButton label={t('layout.size.title')} icon={<FontSizeOutlined />} />
    </Dropdown>
  );
}
