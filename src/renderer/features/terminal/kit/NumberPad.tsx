import { t } from '../api/texts';
import { Icon } from './Icon';

interface Props {
  value: string;
  onChange: (value: string) => void;
  /** Adds a decimal point. */
  decimal?: boolean;
  /** For a PIN, whose leading zeros count. */
  keepZeros?: boolean;
  maxLength?: number;
}

/** The keys alone: the screen shows the value. */
export function NumberPad({ value, onChange, decimal, keepZeros, maxLength = 7 }: Props) {
  function press(key: string) {
    if (value.length >= maxLength || (key === '.' && value.includes('.'))) return;
    if (key === '.') onChange(`${value || '0'}.`);
    else onChange(value === '0' && !keepZeros ? key : value + key);
  }
  const keyOf = (key: string) => (
    <button key={key} type="button" onClick={() => press(key)}>
      {key}
    </button>
  );
  return (
    <div className="number-pad" role="group" aria-label={t('terminal.numberPad')}>
      {'123456789'.split('').map(keyOf)}
      {decimal ? keyOf('.') : <span />}
      {keyOf('0')}
      <button type="button" aria-label={t('terminal.erase')} onClick={() => onChange(value.slice(0, -1))}>
        <Icon name="erase" />
      </button>
    </div>
  );
}
