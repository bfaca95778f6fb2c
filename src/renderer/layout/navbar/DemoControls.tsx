import { CaretRightOutlined, PauseOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { simulation } from '@shared/cabinet-link/link';
import { useIsDemo } from '../../state/backend';
import { useRead } from '../../api/queries';
import { command, useRunner } from '../../kit/actions/action';
import { DemoMark } from '../../kit/DemoMark';
import { useT } from '../../state/i18n';

function SimulationButton() {
  const t = useT();
  const running = !!useRead(simulation.get, {}).data?.running;
  const { busy, start } = useRunner();
  const label = t(running ? 'link.stopSimulating' : 'link.simulate');
  const success = running ? undefined : t('link.simulating');
  return (
    <Button
      size="small"
      type="text"
      icon={running ? <PauseOutlined /> : <CaretRightOutlined />}
      loading={busy}
      aria-label={label}
      onClick={() => start(command(label, simulation.set, { running: !running }, { success }))}
    >
      <span className="demo-label">{label}</span>
    </Button>
  );
}

/** The demo mark, with the button that sets its cabinets going. */
export const DemoControls = () =>
  useIsDemo() ? (
    <span className="demo-controls">
      <DemoMark />
      <SimulationButton />
    </span>
  ) : null;
