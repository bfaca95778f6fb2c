import { DesktopOutlined, LogoutOutlined, SettingOutlined, ToolOutlined, UserOutlined } from '@ant-design/icons';
import { App, Avatar, Button, Drawer, Dropdown } from 'antd';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { personHeading } from '@shared/system/people';
import { session } from '@shared/system/session';
import { call } from '../../api/call';
import { host } from '../../host/current';
import { showThisPc } from '../../host/this-pc';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { Loading } from '../../kit/Loaded';
import { onDemand } from '../../kit/on-demand';
import { recordAddress } from '../../kit/RecordLink';
import { useConfirm } from '../../kit/use-confirm';
import { useAccount, useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import { dropToken } from '../../state/session';
import type { RouteTable } from '../routes';
import { unsavedTitles } from '../tabs/store';

const LayoutSettings = onDemand(() => import('./LayoutSettings'), <Loading />);

export function UserMenu({ routes }: { routes: RouteTable }) {
  const t = useT();
  const navigate = useNavigate();
  const { notification } = App.useApp();
  const can = useCan();
  const confirm = useConfirm();
  const { user } = useAccount();
  const [showSettings, setShowSettings] = useState(false);

  function signOut() {
    const titles = unsavedTitles(routes);
    confirm({
      title: t('common.systemPrompt'),
      content: `${t('layout.signOutQuestion')} ${titles && t('route.unsaved', { titles })}`,
      focusable: { autoFocusButton: titles ? 'cancel' : 'ok' },
      async onOk() {
        // This computer forgets the token even if the server cannot be told.
        await call(session.signOut, {}, { quiet: true }).catch(() => undefined);
        notification.destroy();
        // Plain /login, since the next user has no business on this one's page.
        const dropped = dropToken();
        await Promise.all([navigate('/login', { replace: true }), dropped]);
      },
    });
  }

  const ownPage = {
    key: 'ownPage',
    icon: <ToolOutlined aria-hidden />,
    label: t('layout.ownPage'),
    onClick: () => void navigate(recordAddress('person', user.userId)),
  };
  const items = [
    ...(can(personHeading) ? [ownPage] : []),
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
    ...(host.desktop
      ? [{ key: 'thisPc', icon: <DesktopOutlined aria-hidden />, label: t('desktop.pc.title'), onClick: showThisPc }]
      : []),
    { type: 'divider' as const },
    { key: 'signOut', icon: <LogoutOutlined aria-hidden />, label: t('layout.signOut'), onClick: signOut },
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
          <LayoutSettings />
        </ErrorBoundary>
      </Drawer>
    </>
  );
}
