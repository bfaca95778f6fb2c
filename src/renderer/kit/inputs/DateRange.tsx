import { DatePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import { dateFormat, formatDate, maxRangeMonths } from '@shared/time';
import { useAccount } from '../../state/account';
import { useT } from '../../state/i18n';

/** The first and the last day, as `yyyy-MM-dd`. */
export type DayRange = [begin: string, end: string];

interface Props {
  id?: string;
  value?: DayRange | null;
  onChange?: (value: DayRange | null) => void;
  /** At most six months. */
  limited?: boolean;
  allowClear?: boolean;
}

/** Today in the factory, whatever this computer's zone. */
export function useToday(): Dayjs {
  const { factory } = useAccount();
  return dayjs(formatDate(dayjs().valueOf(), factory.timeZone));
}

function tooFarApart(a: Dayjs, b: Dayjs) {
  const [first, last] = a.isBefore(b) ? [a, b] : [b, a];
  return first.isBefore(last.subtract(maxRangeMonths, 'month'), 'day');
}

export function DateRange({ id, value, onChange, limited, allowClear }: Props) {
  const t = useT();
  const today = useToday();
  const lastMonth = today.subtract(1, 'month');
  const presets: { label: string; value: [Dayjs, Dayjs] }[] = [
    { label: t('kit.range.today'), value: [today, today] },
    { label: t('kit.range.week'), value: [today.subtract(6, 'day'), today] },
    { label: t('kit.range.month'), value: [today.subtract(29, 'day'), today] },
    { label: t('kit.range.thisMonth'), value: [today.startOf('month'), today] },
    { label: t('kit.range.lastMonth'), value: [lastMonth.startOf('month'), lastMonth.endOf('month')] },
  ];
  return (
    <DatePicker.RangePicker
      id={id}
      style={{ width: '100%' }}
      allowClear={allowClear}
      presets={presets}
      value={value && [dayjs(value[0]), dayjs(value[1])]}
      disabledDate={(day, { from, type }) => !!limited && !!from && type === 'date' && tooFarApart(day, from)}
      onChange={(range) =>
        onChange?.(range?.[0] && range[1] ? [range[0].format(dateFormat), range[1].format(dateFormat)] : null)
      }
    />
  );
}
