import { ScanOutlined } from '@ant-design/icons';
import { useEffect, useEffectEvent, useRef, type KeyboardEvent } from 'react';
import { useStore } from 'zustand';
import { useScanner } from '@renderer/kit/inputs/use-scanner';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { optionKeys, type DeskMode, type Way } from './lines';
import { OfferRows } from './OfferRows';
import type { Offer, Offers } from './offers';
import type { Input } from './state';

export const modeKeys: Record<DeskMode, string> = { take: 'F2', return: 'F3', park: 'F4', handOver: 'F5' };

export const wayKey = 'F10';

function inputForKey(
  { key, shiftKey }: { key: string; shiftKey: boolean },
  modes: readonly DeskMode[],
  ways: readonly Way[],
): Input | undefined {
  if (key === wayKey && ways.length > 0) return { kind: 'way', among: ways };
  const mode = modes.find((one) => modeKeys[one] === key);
  if (mode) return { kind: 'mode', mode };
  if (optionKeys.includes(key))
    return { kind: 'option', index: optionKeys.indexOf(key) + (shiftKey ? optionKeys.length : 0) };
  if (key === 'ArrowDown' || key === 'ArrowUp') return { kind: 'cursor', step: key === 'ArrowDown' ? 1 : -1 };
  if (key === 'PageDown' || key === 'PageUp') return { kind: 'line', wanted: { step: key === 'PageDown' ? 1 : -1 } };
  return key === 'Escape' ? { kind: 'escape' } : undefined;
}

interface Props {
  modes: readonly DeskMode[];
  offers: Offers;
  ways: readonly Way[];
  send: (input: Input) => void;
}

const elsewhere = 'input, textarea, [role=dialog], [role=menu]';

/** The one field. It is uncontrolled, so that no render can come between a scanner's keys. */
export function ScanField({ modes, offers, ways, send }: Props) {
  const t = useT();
  const showing = useShowing();
  const field = useRef<HTMLInputElement>(null);
  const scanner = useScanner();

  const { list } = useStore(offers.store);

  /** Empties the field, and closes what was offered for it. */
  function take(element: HTMLInputElement) {
    const typed = element.value.trim();
    const text = scanner.finish(element.value);
    const shown = offers.store.getState().list;
    element.value = '';
    offers.clear();
    const seen = shown?.text === typed ? shown : undefined;
    return text
      ? ({ kind: 'text', text, pace: scanner.pace(), words: text === typed ? undefined : typed, seen } as const)
      : undefined;
  }

  function choose(offer: Offer) {
    const resumes = offers.store.getState().list?.doubtful;
    if (field.current) take(field.current);
    send({ kind: 'offer', offer, resumes });
  }

  /** The arrow keys and Enter work on the offers while some are listed. Says whether the key was theirs. */
  function steerOffers(input: Input | undefined, typed: string) {
    const shown = offers.store.getState().list;
    if (input?.kind === 'cursor') return offers.move(input.step);
    if (!shown || input || (typed && !(shown.steered && shown.text === typed))) return false;
    const offer = shown.offers[shown.cursor ?? -1];
    if (offer) choose(offer);
    return true;
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const { repeat, currentTarget } = event;
    const struck = scanner.struck(event);
    if (struck === 'composing') return;

    const input = inputForKey(event, modes, ways);
    if (struck !== 'enter' && !input) return;
    event.preventDefault();
    if (repeat && input?.kind !== 'cursor') return;
    if (steerOffers(input, currentTarget.value.trim())) return;
    const wasOffering = !!offers.store.getState().list;
    const text = take(currentTarget);
    if (input?.kind === 'escape' && (text || wasOffering)) return;
    // A quantity needs no Enter of its own before a reason.
    if (text) send(text);
    if (input ?? !text) send(input ?? { kind: 'enter' });
  }

  function onCompositionEnd({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const text = scanner.wasEntered() && take(currentTarget);
    if (text) send(text);
    else offers.follow(currentTarget.value.trim());
  }

  // A scan finds the field wherever the focus was left. Tab, Enter and space still work the rest of the console.
  const catchStrayKey = useEffectEvent((event: globalThis.KeyboardEvent) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || (target as Element).closest(elsewhere)) return;
    const input = /^F\d+$/.test(key) ? inputForKey(event, modes, ways) : undefined;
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
    <div className="counter-entry">
      <label className="counter-field">
        <ScanOutlined aria-hidden />
        <input
          ref={field}
          data-reads-scans
          aria-label={t('counter.scanField')}
          placeholder={t('counter.scanHere')}
          maxLength={200}
          autoComplete="off"
          spellCheck={false}
          onKeyDown={onKeyDown}
          onInput={({ nativeEvent, currentTarget }) =>
            nativeEvent.isComposing || offers.follow(currentTarget.value.trim())
          }
          onCompositionEnd={onCompositionEnd}
        />
      </label>
      {list && <OfferRows list={list} onChoose={choose} />}
    </div>
  );
}
