import { ScanOutlined } from '@ant-design/icons';
import { useContext, useEffect, useEffectEvent, useRef, type KeyboardEvent } from 'react';
import type { CounterMode } from '@shared/crib/counter';
import { ShowingContext } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';
import { characterOn, inputForKey } from './keys';
import type { Input } from './state';

interface Props {
  modes: readonly CounterMode[];
  send: (input: Input) => void;
}

const elsewhere = 'input, textarea, [role=dialog], [role=menu]';

/** The one field. It is uncontrolled, so that no render can come between a scanner's keys. */
export function ScanField({ modes, send }: Props) {
  const t = useT();
  const showing = useContext(ShowingContext);
  const field = useRef<HTMLInputElement>(null);
  const scan = useRef({ keys: '', entered: false });

  function take(element: HTMLInputElement) {
    // Pinyin turns a code's letters and digits into words. The keys that were struck still spell the code.
    const typed = element.value.trim();
    const text = /\p{Script=Han}/u.test(typed) && scan.current.keys ? scan.current.keys : typed;
    element.value = '';
    scan.current = { keys: '', entered: false };
    return text;
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const { key, code, repeat, currentTarget, nativeEvent } = event;
    const isEnter = key === 'Enter' || code.endsWith('Enter');
    if (!event.ctrlKey && !event.metaKey) scan.current.keys += characterOn(event);
    if (code === 'Backspace') scan.current.keys = scan.current.keys.slice(0, -1);
    // An input method keeps the scanner's Enter for itself. The scan is whole once it lets go of the text.
    if (nativeEvent.isComposing) return void (scan.current.entered = isEnter);

    const input = inputForKey(key, modes);
    if (!isEnter && !input) return;
    event.preventDefault();
    if (repeat && input?.kind !== 'cursor') return;
    const text = take(currentTarget);
    if (input?.kind === 'escape' && text) return;
    // A quantity needs no Enter of its own before a reason.
    if (text) send({ kind: 'text', text });
    if (input ?? !text) send(input ?? { kind: 'enter' });
  }

  function onCompositionEnd({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const text = scan.current.entered && take(currentTarget);
    if (text) send({ kind: 'text', text });
  }

  // A scan finds the field wherever the focus was left. Tab, Enter and space still work the rest of the console.
  const catchStrayKey = useEffectEvent((event: globalThis.KeyboardEvent) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || (target as Element).closest(elsewhere)) return;
    const input = /^F\d$/.test(key) ? inputForKey(key, modes) : undefined;
    if (input || /^\S$/.test(key)) field.current?.focus();
    if (!input) return;
    event.preventDefault();
    send(input);
  });
  useEffect(() => {
    if (!showing) return undefined;
    field.current?.focus();
    const listener = (event: globalThis.KeyboardEvent) => catchStrayKey(event);
    const refocus = ({ target }: MouseEvent) => {
      if ((target as Element).closest('.counter')) field.current?.focus();
    };
    document.addEventListener('keydown', listener);
    document.addEventListener('click', refocus, true);
    return () => {
      document.removeEventListener('keydown', listener);
      document.removeEventListener('click', refocus, true);
    };
  }, [showing]);

  return (
    <label className="counter-field">
      <ScanOutlined aria-hidden />
      <input
        ref={field}
        aria-label={t('counter.scanField')}
        placeholder={t('counter.scanHere')}
        maxLength={200}
        autoComplete="off"
        spellCheck={false}
        onKeyDown={onKeyDown}
        onCompositionEnd={onCompositionEnd}
      />
    </label>
  );
}
