import { DatePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import { dateFormat, formatTime, timeFormat } from '@shared/time';
import { useAccount } from '../../state/account';
import { useT } from '../../state/i18n';

interface Props {
  id?: string;
  'aria-label'?: string;
  /** As on the wire: `yyyy-MM-dd`, or with the time `yyyy-MM-dd HH:mm:ss`, on the factory's clock. */
  value?: string | null;
  onChange?: (value: string | null) => void;
  withTime?: boolean;
  disabled?: boolean;
}

export function DateInput({ value, onChange, withTime, ...rest }: Props) {
  const t = useT();
  const { timeZone } = useAccount().factory;
  const format = withTime ? timeFormat : dateFormat;
  // antd's own "now" is this computer's.
  const factoryNow = () => dayjs(formatTime(Date.now(), timeZone));
  return (
    <DatePicker
      {...rest}
      style={{ width: '100%' }}
      format={format}
      showTime={withTime}
      showNow={false}
      needConfirm={false}
      presets={[{ label: t(withTime ? 'kit.now' : 'kit.range.today'), value: factoryNow }]}
      value={value ? dayjs(value) : null}
      onChange={(chosen: Dayjs | null) => onChange?.(chosen?.format(format) ?? null)}
    />
  );
}
