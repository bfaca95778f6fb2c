import { ScanOutlined } from '@ant-design/icons';
import { Input, type InputProps, type InputRef } from 'antd';
import { useRef, useState, type KeyboardEvent } from 'react';
import { useScanField } from './scan-fields';
import { useScanner } from './use-scanner';

interface Props extends Pick<InputProps, 'style'> {
  label: string;
  onScan: (text: string) => unknown;
  /** It also gets the scans that land elsewhere in its dialog. Not for a field that saves each scan at once. */
  takesStrays?: boolean;
}

/** Gives each scan, or whatever was typed before Enter, and empties itself for the next. It submits no form. */
export function ScanInput({ label, onScan, takesStrays = false, style }: Props) {
  const scanner = useScanner();
  const [typed, setTyped] = useState('');
  const field = useRef<InputRef>(null);
  useScanField(field, onScan, takesStrays);

  function take({ value }: HTMLInputElement) {
    const text = scanner.finish(value);
    setTyped('');
    if (text) onScan(text);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (scanner.struck(event) !== 'enter') return;
    event.preventDefault();
    take(event.currentTarget);
  }

  return (
    <Input
      ref={field}
      data-reads-scans
      aria-label={label}
      placeholder={label}
      prefix={<ScanOutlined aria-hidden />}
      maxLength={200}
      autoComplete="off"
      style={style}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={onKeyDown}
      onCompositionEnd={({ currentTarget }) => scanner.wasEntered() && take(currentTarget)}
    />
  );
}
