import { LeftOutlined, RightOutlined } from '@ant-design/icons';
import { Button, Space } from 'antd';
import { addDays } from '@shared/plant/production-day';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { useT } from '@renderer/state/i18n';

interface Props {
  day: string;
  today: string;
  /** Undefined is today, whichever day that is. */
  onChange: (day: string | undefined) => void;
}

export function DayStepper({ day, today, onChange }: Props) {
  const t = useT();
  const go = (to?: string | null) => onChange(to && to < today ? to : undefined);
  return (
    <Space.Compact className="strip-day">
      <Button
        aria-label={t('oee.dayBefore')}
        icon={<LeftOutlined aria-hidden />}
        onClick={() => go(addDays(day, -1))}
      />
      <DateInput aria-label={t('oee.field.day')} value={day} onChange={go} />
      <Button
        aria-label={t('oee.dayAfter')}
        icon={<RightOutlined aria-hidden />}
        disabled={day >= today}
        onClick={() => go(addDays(day, 1))}
      />
    </Space.Compact>
  );
}
