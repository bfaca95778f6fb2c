import { CaretRightOutlined, PauseOutlined, UnlockOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useEffect, useState } from 'react';
import { simulation } from '@shared/cabinet-link/link';
import { useRead } from '../../api/queries';
import { command, useRunner } from '../../kit/actions/action';
import { DemoMark } from '../../kit/DemoMark';
import { useT } from '../../state/i18n';
import { TryThis } from './TryThis';
import './demo-controls.css';

const doorShownFor = 8000;

/** Stands for the door that a visitor would see open on a real cabinet. */
function OpenDoor() {
  const t = useT();
  const door = useRead(simulation.door, {}, { quiet: true }).data?.door;
  const [closedId, close] = useState<number>();
  const id = door?.id;
  useEffect(() => {
    const timer = setTimeout(() => close(id), doorShownFor);
    return () => clearTimeout(timer);
  }, [id]);
  return (
    <span aria-live="polite">
      {door && id !== closedId && (
        <span className="demo-door">
          <UnlockOutlined aria-hidden /> {t('link.doorOpen', { slot: door.slot })}
        </span>
      )}
    </span>
  );
}

/** The demo mark, the switch of its simulation, and the list of things to try. */
export function DemoControls() {
  const t = useT();
  const running = !!useRead(simulation.get, {}).data?.running;
  const { busy, start } = useRunner();
  const label = t(running ? 'link.stopSimulating' : 'link.simulate');
  const success = running ? undefined : t('link.simulating');
  return (
    <span className="demo-controls">
      {running && <OpenDoor />}
      <DemoMark />
      <Button
        size="small"
        type="text"
        icon={running ? <PauseOutlined /> : <CaretRightOutlined />}
        loading={busy}
        aria-label={label}
        title={label}
        onClick={() => start(command(label, simulation.set, { running: !running }, { success }))}
      />
      <TryThis alive={running} />
    </span>
  );
}
