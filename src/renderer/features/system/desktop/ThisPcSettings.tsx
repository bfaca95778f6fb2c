import { useQuery } from '@tanstack/react-query';
import { App, Button, Radio, Select } from 'antd';
import { useId } from 'react';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import {
  lockedRoles,
  startups,
  zoomSteps,
  type LockedRole,
  type MonitorName,
  type Startup,
  type ThisPc,
} from '@shared/system/desktop/this-pc';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { SharingSettings } from './SharingSettings';
import './this-pc.css';

interface Props {
  desktop: DesktopApi;
  pc: ThisPc;
  locked: LockedRole;
  onChange: () => Promise<void>;
}

const automatic = 'automatic';

const describe = ({ label, width, height }: MonitorName) => `${label} ${width}×${height}`.trim();

/** The monitor of the wall screen or of the counter, and the button that opens or closes it. */
function LockedWindowRow({ desktop, pc, locked: role, onChange }: Props) {
  const t = useT();
  const id = useId();
  const { status, monitor } = pc.locked[role];
  const unplugged = monitor && !pc.monitors.some((attached) => attached.id === monitor.id);
  const options = [
    { value: automatic, label: t('desktop.pc.automatic') },
    ...pc.monitors.map((attached, index) => ({
      value: attached.id,
      label: t('desktop.pc.monitor', { number: index + 1, name: describe(attached) }),
    })),
    ...(unplugged ? [{ value: monitor.id, label: t('desktop.pc.unplugged', { name: describe(monitor) }) }] : []),
  ];

  async function choose(value: number | string) {
    await desktop.chooseMonitor({ role, id: typeof value === 'number' ? value : null });
    await onChange();
  }

  async function toggle() {
    if (status !== 'closed') await desktop.closeLocked(role);
    else await (role === 'kiosk' ? desktop.openKiosk() : desktop.openCounter());
    await onChange();
  }

  return (
    <div className="this-pc-row" role="group" aria-labelledby={`${id}-name`}>
      <label id={`${id}-name`} htmlFor={id}>
        {t(`desktop.pc.role.${role}`)}
      </label>
      <Select<number | string>
        id={id}
        className="this-pc-wide"
        value={monitor?.id ?? automatic}
        options={options}
        onChange={choose}
      />
      <Button className="this-pc-toggle" onClick={toggle}>
        {t(status === 'closed' ? 'desktop.pc.open' : 'desktop.pc.close')}
      </Button>
      {status === 'waiting' && (
        <span className="muted this-pc-below" role="status">
          {t('desktop.pc.status.waiting')}
        </span>
      )}
    </div>
  );
}

/** Monitors come and go, and the native menu changes some of this too. */
const pollInterval = 2000;

export default function ThisPcSettings({ desktop }: { desktop: DesktopApi }) {
  const t = useT();
  const id = useId();
  const { message } = App.useApp();
  const query = useQuery({
    queryKey: ['thisPc'],
    queryFn: () => desktop.getThisPc(),
    refetchInterval: pollInterval,
    gcTime: 0,
  });
  const pc = query.data;
  if (!pc) return query.error ? <Failure message={query.error.message} onRetry={query.refetch} /> : <Loading />;

  const refresh = async () => void (await query.refetch());

  const setStartup = async (startup: Startup) => {
    const outcome = await desktop.setStartup(startup);
    if (!outcome.ok) message.error(t(outcome.failure.key, outcome.failure.params));
    await refresh();
  };

  const saveDiagnostics = async () => {
    const result = await desktop.saveDiagnostics();
    if (result.status === 'saved') message.success(t('desktop.pc.diagnosticsSaved', { name: result.name }));
    if (result.status === 'failed') message.error(t(result.failure.key, result.failure.params));
  };

  return (
    <div className="this-pc">
      <section>
        <h3>{t('desktop.pc.screens')}</h3>
        <p className="muted">{t('desktop.pc.screensHint')}</p>
        {lockedRoles.map((role) => (
          <LockedWindowRow key={role} desktop={desktop} pc={pc} locked={role} onChange={refresh} />
        ))}
        <div className="this-pc-row">
          <span id={`${id}-startup`}>{t('desktop.pc.startup')}</span>
          <Radio.Group
            aria-labelledby={`${id}-startup`}
            value={pc.startup}
            onChange={(event) => setStartup(event.target.value as Startup)}
            options={startups.map((value) => ({
              value,
              label: t(value === 'nothing' ? 'desktop.pc.nothing' : `desktop.pc.role.${value}`),
            }))}
          />
        </div>
      </section>

      <SharingSettings desktop={desktop} sharing={pc.sharing} onChange={refresh} />

      <section>
        <h3>{t('desktop.pc.console')}</h3>
        <div className="this-pc-row">
          <label htmlFor={`${id}-zoom`}>{t('desktop.pc.zoom')}</label>
          <Select
            id={`${id}-zoom`}
            className="this-pc-short"
            value={pc.zoom}
            onChange={(zoom) => desktop.setZoom(zoom).then(refresh)}
            options={zoomSteps.map((value) => ({ value, label: `${value}%` }))}
          />
        </div>
        <div className="this-pc-row">
          <span>{t('desktop.pc.diagnostics')}</span>
          <span className="muted this-pc-wide">{t('desktop.pc.diagnosticsHint')}</span>
          <Button onClick={saveDiagnostics}>{t('desktop.menu.saveDiagnostics')}</Button>
        </div>
      </section>
    </div>
  );
}
