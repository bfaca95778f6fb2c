import { AutoComplete, Flex, type SelectProps } from 'antd';
import { readTypedTime } from '@shared/core/typed-time';
import { useT } from '../../state/i18n';
import { TypedField, useTyping } from './TypedField';

interface Props extends Pick<SelectProps, 'id' | 'disabled' | 'placeholder' | 'aria-label'> {
  /** `HH:mm`. */
  value?: string | null;
  onChange?: (value: string | null) => void;
  /** The minutes between the times that are offered. Any other can be typed. */
  step?: number;
  /** Times before this are not offered. */
  earliest?: string | null;
}

const minutesInDay = 24 * 60;

const asText = (minutes: number) =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

const timeIn = (text: string) => (text.trim() ? readTypedTime(text)?.slice(0, 5) : '');

/** A time of day, from 00:00 to 24:00. */
export function TimeSelect({ value, onChange, step = 60, earliest, ...rest }: Props) {
  const t = useT();
  const typing = useTyping({
    values: [value ?? ''],
    read([text = '']) {
      const time = timeIn(text);
      return time === undefined ? { problem: t('kit.typed.unreadable', { sample: '14:30' }) } : { values: [time] };
    },
    onRead: ([time]) => onChange?.(time || null),
  });
  function choose(time: string | null) {
    typing.discard();
    onChange?.(time);
  }

  const typed = typing.texts?.[0];
  const offered = Array.from({ length: Math.ceil(minutesInDay / step) + 1 }, (_, index) =>
    asText(Math.min(index * step, minutesInDay)),
  );
  const options = offered
    .filter((time) => !typed || time === timeIn(typed))
    .map((time) => ({ value: time, disabled: !!earliest && time < earliest }));
  return (
    <TypedField typing={typing}>
      <AutoComplete
        {...rest}
        style={{ width: '100%' }}
        allowClear
        status={typing.refused ? 'error' : undefined}
        options={options}
        value={typed ?? value ?? ''}
        showSearch={{ onSearch: (text) => typing.type(0, text) }}
        onSelect={choose}
        onClear={() => choose(null)}
      />
    </TypedField>
  );
}

type Times = [start: string | null, end: string | null];

interface TimeRangeProps {
  id?: string;
  value?: Times | null;
  onChange?: (value: Times | null) => void;
  /** In minutes. */
  step?: number;
  disabled?: boolean;
}

/** Two times of day. No end before the start is offered; a start moved past the end is left for the contract to refuse. */
export function TimeRange({ id, value, onChange, ...both }: TimeRangeProps) {
  const t = useT();
  const [start, end] = value ?? [null, null];
  const change = (times: Times) => onChange?.(times.some(Boolean) ? times : null);
  return (
    <Flex align="center" gap={8}>
      <TimeSelect
        {...both}
        id={id}
        aria-label={t('kit.rangeStart')}
        placeholder={t('kit.rangeStart')}
        value={start}
        onChange={(time) => change([time, end])}
      />
      <span aria-hidden>–</span>
      <TimeSelect
        {...both}
        aria-label={t('kit.rangeEnd')}
        placeholder={t('kit.rangeEnd')}
        earliest={start}
        value={end}
        onChange={(time) => change([start, time])}
      />
    </Flex>
  );
}
