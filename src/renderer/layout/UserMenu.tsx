import { UserOutlined } from '@ant-design/icons';
import { App, Avatar, Button, Dropdown } from 'antd';
import { session } from '@shared/system/session';
import { call } from '../api/call';
import { useAccount } from '../state/account';
import { useT } from '../state/i18n';
import { dropToken } from '../state/session';

export function UserMenu() {
  const t = useT();
  const { modal } = App.useApp();
  const { user } = useAccount();

  const signOut = () =>
    modal.confirm({
      title: t('common.systemPrompt'),
      content: t('layout.signOutQuestion'),
      // This computer forgets the token even if the server cannot be told.
      onOk: () => call(session.signOut, {}, { quiet: true }).then(dropToken, dropToken),
    });

  return (
    <Dropdown
      trigger={['click']}
      menu={{ items: [{ key: 'signOut', label: t('layout.signOut'), onClick: () => void signOut() }] }}
    >
      <Button type="text" className="user-menu">
        <Avatar size={26} src={user.avatar || undefined} icon={<UserOutlined aria-hidden />} alt="" />
        {user.nickName}
      </Button>
    </Dropdown>
  );
}
