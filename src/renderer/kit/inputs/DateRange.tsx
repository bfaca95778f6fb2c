import { DatePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import { dateFormat, maxRangeMonths } from '@shared/core/time';
import { readTypedDate } from '@shared/core/typed-time';
import { useT } from '../../state/i18n';
import { useFactoryNow } from '../../state/server-clock';
import { TypedPicker, type Reading } from './TypedField';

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

/** Today in the factory, whatever this computer's zone and clock. */
export function useToday(): Dayjs {
  return dayjs(useFactoryNow()().slice(0, dateFormat.length));
}

function tooFarApart(a: Dayjs, b: Dayjs) {
  const [first, last] = a.isBefore(b) ? [a, b] : [b, a];
  return first.isBefore(last.subtract(maxRangeMonths, 'month'), 'day');
}

export function DateRange({ id, value, onChange, limited, allowClear = true }: Props) {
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

  /** A start alone runs until today, and an end alone is that day. Either box takes a whole range too. */
  function read(texts: string[]): Reading {
    const sides = texts.map((text) => text.split(/[~～至到]| to | [-–] /)).find((parts) => parts.length === 2) ?? texts;
    const now = today.format(dateFormat);
    const [from, to] = sides.map((text) => (text.trim() ? readTypedDate(text, now)?.date : ''));
    if (from === undefined || to === undefined) return { problem: t('kit.typed.unreadable', { sample: now }) };
    if (!from && !to) return { values: allowClear || !value ? ['', ''] : value };
    const [begin, end] = [from || to, to || (from > now ? from : now)];
    if (begin > end) return { problem: t('kit.typed.backwards') };
    if (limited && tooFarApart(dayjs(begin), dayjs(end)))
      return { problem: t('kit.typed.tooLong', { months: maxRangeMonths }) };
    return { values: [begin, end] };
  }

  const take = ([begin, end]: string[]) => onChange?.(begin && end ? [begin, end] : null);

  return (
    <TypedPicker values={value ?? ['', '']} read={read} onRead={take}>
      {(typed) => (
        <DatePicker.RangePicker
          {...typed}
          id={id}
          allowClear={allowClear}
          presets={presets}
          value={value && [dayjs(value[0]), dayjs(value[1])]}
          disabledDate={(day, { from, type }) => !!limited && !!from && type === 'date' && tooFarApart(day, from)}
          // Otherwise Tab cannot leave a start that was typed.
          allowEmpty
          onChange={(range) => {
            const reading = read([0, 1].map((side) => range?.[side]?.format(dateFormat) ?? ''));
            if ('values' in reading) take(reading.values);
          }}
        />
      )}
    </TypedPicker>
  );
}
