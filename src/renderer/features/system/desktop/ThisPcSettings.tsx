import { useQuery } from '@tanstack/react-query';
import { App, Button, Radio, Select } from 'antd';
import { useId } from 'react';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import { lockedRoles, startups, zoomSteps, type Startup } from '@shared/system/desktop/this-pc';
import { Failure } from '@renderer/kit/Failure';
import { Loading } from '@renderer/kit/Loading';
import { useT } from '@renderer/state/i18n';
import { LockedWindowRow } from './LockedWindowRow';
import { SharingSettings } from './SharingSettings';
import './this-pc.css';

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
