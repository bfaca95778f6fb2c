import { Button, Select } from 'antd';
import { useId } from 'react';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import type { LockedRole, MonitorName, ThisPc } from '@shared/system/desktop/this-pc';
import { useT } from '@renderer/state/i18n';

interface Props {
  desktop: DesktopApi;
  pc: ThisPc;
  locked: LockedRole;
  onChange: () => Promise<void>;
}

const automatic = 'automatic';

const describe = ({ label, width, height }: MonitorName) => `${label} ${width}×${height}`.trim();

/** The monitor of the wall screen or of the counter, and the button that opens or closes it. */
export function LockedWindowRow({ desktop, pc, locked: role, onChange }: Props) {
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
