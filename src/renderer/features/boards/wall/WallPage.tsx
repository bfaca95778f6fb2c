import { DesktopOutlined, FullscreenExitOutlined, FullscreenOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { host } from '@renderer/host/current';
import { useFullscreen } from '@renderer/layout/fullscreen';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Wall } from './Wall';

/** The wall screen inside the console. */
export default function WallPage() {
  const t = useT();
  const { isFullscreen, toggle } = useFullscreen();
  const { desktop } = host;
  const controls = (
    <span className="wall-controls">
      {desktop && !isFullscreen && (
        <Button ghost icon={<DesktopOutlined aria-hidden />} onClick={() => desktop.openKiosk()}>
          {t('wall.openKiosk')}
        </Button>
      )}
      <Button
        ghost
        icon={isFullscreen ? <FullscreenExitOutlined aria-hidden /> : <FullscreenOutlined aria-hidden />}
        onClick={toggle}
      >
        {t(isFullscreen ? 'layout.exitFullscreen' : 'layout.fullscreen')}
      </Button>
    </span>
  );
  return <Wall factory={useAccount().factory} controls={controls} />;
}
