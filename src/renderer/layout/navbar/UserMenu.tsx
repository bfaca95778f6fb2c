import { LogoutOutlined, SettingOutlined, UserOutlined } from '@ant-design/icons';
import { App, Avatar, Button, Drawer, Dropdown } from 'antd';
import { lazy, Suspense, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { session } from '@shared/system/session';
import { call } from '../../api/call';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { Loading } from '../../kit/Loading';
import { useAccount } from '../../state/account';
import { useT } from '../../state/i18n';
import { dropToken } from '../../state/session';

const LayoutSettings = lazy(() => import('./LayoutSettings'));

export function UserMenu() {
  const t = useT();
  const navigate = useNavigate();
  const { modal } = App.useApp();
  const { user } = useAccount();
  const [showSettings, setShowSettings] = useState(false);

  const signOut = () =>
    modal.confirm({
      title: t('common.systemPrompt'),
      content: t('layout.signOutQuestion'),
      // This computer forgets the token even if the server cannot be told.
      onOk: () => call(session.signOut, {}, { quiet: true }).then(dropToken, dropToken),
    });

  const items = [
    {
      key: 'profile',
      icon: <UserOutlined aria-hidden />,
      label: t('route.title.profile'),
      onClick: () => void navigate('/user/profile'),
    },
    {
      key: 'settings',
      icon: <SettingOutlined aria-hidden />,
      label: t('layout.settings.title'),
      onClick: () => setShowSettings(true),
    },
    { type: 'divider' as const },
    { key: 'signOut', icon: <LogoutOutlined aria-hidden />, label: t('layout.signOut'), onClick: () => void signOut() },
  ];

  return (
    <>
      <Dropdown trigger={['click']} placement="bottomRight" menu={{ items }}>
        <Button type="text" className="user-menu" aria-label={user.nickName || user.userName}>
          <Avatar size={24} src={user.avatar || undefined} icon={<UserOutlined aria-hidden />} alt="" />
          <span className="user-name">{user.nickName || user.userName}</span>
        </Button>
      </Dropdown>
      <Drawer
        open={showSettings}
        onClose={() => setShowSettings(false)}
        title={t('layout.settings.title')}
        size={310}
        // The page behind it is the preview.
        classNames={{ mask: 'settings-mask' }}
      >
        <ErrorBoundary onReload={() => location.reload()}>
          <Suspense fallback={<Loading />}>
            <LayoutSettings />
          </Suspense>
        </ErrorBoundary>
      </Drawer>
    </>
  );
}
