import { StopFilled } from '@ant-design/icons';
import { useT } from '@renderer/state/i18n';
import './plans.css';

export const toolSign = <StopFilled className="tool-sign" aria-hidden />;

/** A small line that names the tools that work lacks, if it lacks any. */
export function MissingTools({ of: { missingTools: tools } }: { of: { missingTools: string } }) {
  const t = useT();
  if (!tools) return null;
  const text = t('schedule.wait.tools', { tools });
  return (
    <small className="cell-below missing-tools" title={text}>
      {toolSign} {text}
    </small>
  );
}
