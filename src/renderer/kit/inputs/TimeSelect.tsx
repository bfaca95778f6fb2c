import { Select, type SelectProps } from 'antd';

interface Props extends Pick<SelectProps, 'id' | 'disabled' | 'placeholder' | 'aria-label'> {
  /** `HH:mm`. */
  value?: string | null;
  onChange?: (value: string | null) => void;
  /** In minutes. */
  step?: number;
  /** Times before this cannot be chosen. */
  earliest?: string | null;
}

const minutesInDay = 24 * 60;

const asText = (minutes: number) =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

/** A time of day, from 00:00 to 24:00. */
export function TimeSelect({ value, onChange, step = 60, earliest, ...rest }: Props) {
  const options = Array.from({ length: Math.ceil(minutesInDay / step) + 1 }, (_, index) => {
    const time = asText(Math.min(index * step, minutesInDay));
    return { value: time, label: time, disabled: !!earliest && time < earliest };
  });
  return (
    <Select
      {...rest}
      style={{ width: '100%' }}
      allowClear
      showSearch
      options={options}
      value={value ?? undefined}
      onChange={(time?: string) => onChange?.(time ?? null)}
    />
  );
}
