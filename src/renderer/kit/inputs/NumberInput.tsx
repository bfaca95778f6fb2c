import { Input, type InputProps } from 'antd';
import { useState, type KeyboardEvent } from 'react';
import { readTypedNumber } from '@shared/core/number-text';

/** Text that is no number is passed on as it is, for the contract to refuse by name. */
type Value = number | string | undefined;

export interface NumberInputProps extends Omit<InputProps, 'value' | 'onChange' | 'min'> {
  value?: Value | null;
  onChange?: (value: Value) => void;
  /** Where the down arrow stops. */
  min?: number;
}

const valueOf = (text: string): Value => (text.trim() === '' ? undefined : (readTypedNumber(text) ?? text));

/** antd's InputNumber quietly pulls a number into range and drops what it cannot read: "12,5" would be saved as 125. */
export function NumberInput({ value, onChange, min = 0, ...input }: NumberInputProps) {
  const [text, setText] = useState('');
  // "12." and "１２" stay as typed while they still mean the form's value.
  const shown = valueOf(text) === (value ?? undefined) ? text : String(value ?? '');

  function step(event: KeyboardEvent) {
    const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!change || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onChange?.(Math.max(min, Number(((Number(value) || 0) + change).toFixed(6))));
  }

  return (
    <Input
      {...input}
      inputMode="decimal"
      autoComplete="off"
      value={shown}
      onKeyDown={step}
      onChange={({ target }) => {
        setText(target.value);
        onChange?.(valueOf(target.value));
      }}
    />
  );
}
