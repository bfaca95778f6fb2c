import { ScanOutlined } from '@ant-design/icons';
import { App, Input, type InputRef } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { scanOrder } from '@shared/crib/order-steps';
import { ApiError } from '@renderer/api/error';
import { submit } from '@renderer/api/queries';
import { useScanner } from '@renderer/kit/inputs/use-scanner';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';

/** Takes a scanner's keys, and has the focus whenever the page comes into view with no dialog open. */
export function ScanField({ onFound }: { onFound: (orderId: number) => void }) {
  const t = useT();
  const { message } = App.useApp();
  const showing = useShowing();
  const field = useRef<InputRef>(null);
  const busy = useRef(false);
  const [typed, setTyped] = useState('');
  const scanner = useScanner();

  useEffect(() => {
    const input = field.current?.input;
    // The list is hidden, and so cannot take the focus, until its columns are known.
    const timer = setInterval(() => {
      if (showing && input && (input.offsetWidth === 0 || getComputedStyle(input).visibility !== 'visible')) return;
      clearInterval(timer);
      const page = input?.closest('.page');
      if (showing && !page?.querySelector('[role=dialog], input:focus')) input?.focus({ preventScroll: true });
    }, 50);
    return () => clearInterval(timer);
  }, [showing]);

  async function scan({ value }: HTMLInputElement) {
    const token = scanner.finish(value);
    if (!token) return;
    setTyped('');
    if (busy.current) return;
    busy.current = true;
    try {
      const { id, code, started } = await submit(scanOrder, { token });
      if (started) message.success(t('workOrder.started', { code }));
      onFound(id);
    } catch (error) {
      // The request layer has shown it.
      if (!(error instanceof ApiError)) throw error;
    } finally {
      busy.current = false;
    }
  }

  return (
    <Input
      ref={field}
      className="order-scan"
      prefix={<ScanOutlined aria-hidden />}
      placeholder={t('workOrder.scan')}
      aria-label={t('workOrder.scan')}
      autoComplete="off"
      maxLength={100}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={(event) => void (scanner.struck(event) === 'enter' && scan(event.currentTarget))}
      onCompositionEnd={(event) => void (scanner.wasEntered() && scan(event.currentTarget))}
    />
  );
}
