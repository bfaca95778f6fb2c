import { DesktopOutlined, FullscreenExitOutlined, FullscreenOutlined, SettingOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useEffect, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { saveWallLayout } from '@shared/boards/wall';
import { pairedDevices } from '@shared/system/pairing';
import { call } from '@renderer/api/call';
import { host } from '@renderer/host/current';
import { useFullscreen } from '@renderer/kit/fullscreen';
import { CloseContext } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { setPreferences } from '@renderer/state/preferences';
import { useWindowState } from '@renderer/state/window';
import { readDeviceToken, saveDeviceToken } from '@renderer/features/system/pairing/use-pairing';
import { useWall, Wall } from './Wall';
import { WallSettings } from './WallSettings';

const restAfter = 3000;

/** True once nobody has moved the pointer or pressed a key for a moment. */
function useRestingPointer(): boolean {
  const [resting, setResting] = useState(false);
  useEffect(() => {
    const rest = () => setTimeout(() => setResting(true), restAfter);
    let timer = rest();
    const stop = new AbortController();
    function wake() {
      clearTimeout(timer);
      timer = rest();
      setResting(false);
    }
    for (const event of ['pointermove', 'pointerdown', 'keydown'])
      window.addEventListener(event, wake, { signal: stop.signal });
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, []);
  return resting;
}

const closeSettings = () => useWindowState.setState({ configScreen: false });

/** The wall screen inside the console. `?orgId=` says whose it is. */
export default function WallPage() {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const { isFullscreen, toggle } = useFullscreen();
  const resting = useRestingPointer();
  const [search, setSearch] = useSearchParams();
  const asked = search.get('orgId');
  const orgId = asked ? Number(asked) : undefined;
  const query = useWall(orgId);
  const configScreen = useWindowState((state) => state.configScreen);
  useEffect(() => closeSettings, []);

  const { desktop } = host;
  async function openKiosk() {
    setPreferences({ kioskOrgId: orgId ?? null });
    if (query.data && can(pairedDevices.pairOwn)) {
      const own = {
        name: t('device.ownName', { name: user.nickName }),
        orgId: query.data.orgId,
        oldToken: await readDeviceToken('screen'),
      };
      // If that is refused, the kiosk still runs on the sign-in.
      const paired = await call(pairedDevices.pairOwn, own).catch(() => undefined);
      if (paired) await saveDeviceToken('screen', paired.token);
    }
    await desktop?.openKiosk();
  }
  const controls = (
    <span className="wall-controls">
      {can(saveWallLayout) && query.data && (
        <Button
          ghost
          icon={<SettingOutlined aria-hidden />}
          onClick={() => useWindowState.setState({ configScreen: true })}
        >
          {t('wall.settings.open')}
        </Button>
      )}
      {desktop && !isFullscreen && query.data && (
        <Button ghost icon={<DesktopOutlined aria-hidden />} onClick={openKiosk}>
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
  return (
    <>
      <Wall query={query} controls={controls} unattended={isFullscreen && resting && !configScreen} />
      {configScreen && query.data && (
        <CloseContext value={closeSettings}>
          <WallSettings
            key={query.data.orgId}
            board={query.data}
            onOrgChange={(id) => setSearch({ orgId: String(id) }, { replace: true })}
          />
        </CloseContext>
      )}
    </>
  );
}
