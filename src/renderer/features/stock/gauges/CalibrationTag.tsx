import { calibrationStates, type CalibrationState } from '@shared/stock/calibration';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

interface Props {
  of: { calibration?: CalibrationState | null; calibrationDueOn?: string | null };
}

/** Nothing for a tool that is no gauge, or whose calibration is not due for a while. */
export function CalibrationTag({ of: { calibration, calibrationDueOn } }: Props) {
  const t = useT();
  if (!calibration || calibration === 'valid') return null;
  return (
    <ColourTag colour={calibrationStates.colour(calibration)}>
      {t(`gauge.warning.${calibration}`, { date: calibrationDueOn ?? '' })}
    </ColourTag>
  );
}
