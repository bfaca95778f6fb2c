import { DatePicker } from 'antd';
import dayjs from 'dayjs';
import { readTypedMonth } from '@shared/core/typed-time';
import { useT } from '../../state/i18n';
import { useFactoryNow } from '../../state/server-clock';
import { TypedPicker } from './TypedPicker';

interface Props {
  id?: string;
  /** `yyyy-MM`. */
  value: string;
  onChange: (month: string) => void;
}

/** This month or an earlier one. */
export function MonthInput({ id, value, onChange }: Props) {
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
