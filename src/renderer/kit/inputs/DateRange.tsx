import { DatePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import { useRef } from 'react';
import { dateFormat, maxRangeMonths } from '@shared/core/time';
import { readTypedDate } from '@shared/core/typed-time';
import { useT } from '../../state/i18n';
import { useFactoryNow } from '../../state/server-clock';
import { presetNames, presetRange, tooFarApart, type DayRange } from './day-ranges';
import { TypedPicker, type Reading } from './TypedField';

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

export function DateRange({ id, value, onChange, limited, allowClear = true }: Props) {
  const t = useT();
  const today = useToday();
  const days = value ? [value[0], value[1]] : ['', ''];

  // The picker reports only days, and nothing when they stay the same, so each ready period takes its own click.
  const clicked = useRef(false);
  const presets = presetNames.map((name) => {
    const range = presetRange(name, today);
    function choose() {
      clicked.current = true;
      queueMicrotask(() => (clicked.current = false));
      onChange?.(range);
    }
    return {
      value: [dayjs(range[0]), dayjs(range[1])] as [Dayjs, Dayjs],
      label: (
        <span className="range-preset" role="presentation" onClick={choose}>
          {t(`kit.range.${name}`)}
        </span>
      ),
    };
  });

  /** A start alone runs until today, and an end alone is that day. Either box takes a whole range too. */
  function read(texts: string[]): Reading {
    const sides = texts.map((text) => text.split(/[~～至到]| to | [-–] /)).find((parts) => parts.length === 2) ?? texts;
    const now = today.format(dateFormat);
    const [from, to] = sides.map((text) => (text.trim() ? readTypedDate(text, now)?.date : ''));
    if (from === undefined || to === undefined) return { problem: t('kit.typed.unreadable', { sample: now }) };
    if (!from && !to) return { values: allowClear ? ['', ''] : days };
    const [begin, end] = [from || to, to || (from > now ? from : now)];
    if (begin > end) return { problem: t('kit.typed.backwards') };
    if (limited && tooFarApart(dayjs(begin), dayjs(end)))
      return { problem: t('kit.typed.tooLong', { months: maxRangeMonths }) };
    return { values: [begin, end] };
  }

  const take = ([begin, end]: string[]) => onChange?.(begin && end ? [begin, end] : null);

  return (
    <TypedPicker values={days} read={read} onRead={take}>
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
            if ('values' in reading && !clicked.current) take(reading.values);
          }}
        />
      )}
    </TypedPicker>
  );
}
