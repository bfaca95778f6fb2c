import { FullscreenExitOutlined, FullscreenOutlined } from '@ant-design/icons';
import { memo } from 'react';
import { reminderTotals } from '@shared/production/reminders';
import { session } from '@shared/system/session';
import { useBackend } from '../../state/backend';
import { LanguageSelector } from '../../kit/LanguageSelector';
import { useT } from '../../state/i18n';
import { useFullscreen } from '../../kit/fullscreen';
import { DemoControls } from './DemoControls';
import type { RouteTable } from '../routes';
import { AlarmBell } from './AlarmBell';
import { AppDownload } from './AppDownload';
import { IconButton } from './IconButton';
import { MessageBadge } from './MessageBadge';
import { RouteSearch } from './RouteSearch';
import { SizeSelector } from './SizeSelector';
import { UserMenu } from './UserMenu';
import './navbar.css';

/** The right-hand end of the navbar. A phone or tablet has it in the menu's drawer. */
export const Tools = memo(({ routes }: { routes: RouteTable }) => {
  const t = useT();
  const { isFullscreen, toggle } = useFullscreen();
  const backend = useBackend();
  return (
    <div className="navbar-tools">
      <DemoControls />
      {backend.gives(session.info, 'factory') && <AppDownload />}
      {routes.hasRoot && backend.has(reminderTotals) && <MessageBadge />}
      <AlarmBell />
      <RouteSearch routes={routes} />
      <IconButton
        label={t(isFullscreen ? 'layout.exitFullscreen' : 'layout.fullscreen')}
        icon={isFullscreen ? <FullscreenExitOutlined /> : <FullscreenOutlined />}
        onClick={toggle}
      />
      <SizeSelector />
      <LanguageSelector />
      <UserMenu routes={routes} />
    </div>
  );
});
