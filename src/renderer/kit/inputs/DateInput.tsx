import { DatePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import { dateFormat, timeFormat } from '@shared/core/time';
import { noon, readTypedDate, readTypedDateTime, readTypedMonth } from '@shared/core/typed-time';
import { useT } from '../../state/i18n';
import { useFactoryNow } from '../../state/server-clock';
import { TypedPicker } from './TypedField';

interface Props {
  id?: string;
  'aria-label'?: string;
  /** As on the wire: `yyyy-MM-dd`, or with the time `yyyy-MM-dd HH:mm:ss`, on the factory's clock. */
  value?: string | null;
  onChange?: (value: string | null) => void;
  withTime?: boolean;
  /** For a field that checks the clock: no calendar, and nothing is filled in from today. */
  typedOnly?: boolean;
  disabled?: boolean;
}

const sampleTime = '2026-11-28 14:30';

export function DateInput({ value, onChange, withTime, typedOnly, ...rest }: Props) {
  const t = useT();
  const factoryNow = useFactoryNow();
  const format = withTime ? timeFormat : dateFormat;
  const sample = withTime ? sampleTime : sampleTime.slice(0, 10);

  function read([text = '']: string[]) {
    if (!text.trim()) return { values: [''] };
    const typed = readTypedDate(text, typedOnly ? undefined : factoryNow());
    const full = withTime ? readTypedDateTime(text, factoryNow(), value) : typed?.date;
    const isWhole = !typedOnly || !withTime || (typed?.date && typed.time);
    return full && isWhole ? { values: [full] } : { problem: t('kit.typed.unreadable', { sample }) };
  }

  function choose(chosen: Dayjs | Dayjs[] | null) {
    const picked = [chosen].flat()[0]?.format(format) ?? null;
    // The first day that is picked means what one that is typed does.
    const next =
      !value && picked?.endsWith(noon) ? (readTypedDateTime(picked.slice(0, 10), factoryNow()) ?? picked) : picked;
    if (next !== (value ?? null)) onChange?.(next);
  }

  return (
    <TypedPicker values={[value ?? '']} read={read} onRead={([full]) => onChange?.(full || null)}>
      {(typed) => (
        <DatePicker
          {...rest}
          {...typed}
          {...(typedOnly && { open: false, suffixIcon: null, placeholder: '' })}
          format={format}
          showTime={withTime && { defaultOpenValue: dayjs(`${factoryNow().slice(0, 10)} ${noon}`) }}
          // antd's own "now" is this computer's.
          showNow={false}
          needConfirm={false}
          presets={[{ label: t(withTime ? 'kit.now' : 'kit.range.today'), value: () => dayjs(factoryNow()) }]}
          value={value ? dayjs(value) : null}
          // At once, since the box shows the choice before the calendar closes.
          onCalendarChange={choose}
          onChange={choose}
        />
      )}
    </TypedPicker>
  );
}

interface MonthInputProps {
  id?: string;
  /** `yyyy-MM`. */
  value: string;
  onChange: (month: string) => void;
}

/** This month or an earlier one. */
export function MonthInput({ id, value, onChange }: MonthInputProps) {
  const t = useT();
  const now = useFactoryNow()();
  const latest = now.slice(0, 7);

  function read([text = '']: string[]) {
    const month = text.trim() ? readTypedMonth(text, now) : value;
    if (!month) return { problem: t('kit.typed.unreadable', { sample: latest }) };
    return month > latest ? { problem: t('kit.typed.notBegun', { month }) } : { values: [month] };
  }

  return (
    <TypedPicker values={[value]} read={read} onRead={([month = value]) => onChange(month)}>
      {(typed) => (
        <DatePicker
          {...typed}
          id={id}
          picker="month"
          allowClear={false}
          value={dayjs(`${value}-01`)}
          maxDate={dayjs(now)}
          onChange={(next) => next && onChange(next.format('YYYY-MM'))}
        />
      )}
    </TypedPicker>
  );
}
