import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { asScanned } from '@shared/core/scan-text';
import { ApiError, messageOf } from '@renderer/api/error';
import { useStrayScans } from '@renderer/kit/inputs/use-stray-scans';
import { t } from '../api/texts';
import { Camera } from './Camera';
import './scanner.css';

/** A link, a payment, a Wi-Fi key or a visiting card, or too long for any label. */
const looksForeign = (text: string) => /^([a-z][\w+.-]*:\/\/|(wifi|begin|mecard|mailto|tel):)|^.{101}/is.test(text);

/** Why a code was not taken. It is tried first even if it looks foreign, since a maker's barcode may be a link. */
const scanFailure = (text: string, error: unknown) =>
  looksForeign(text) && !(error instanceof ApiError && error.kind === 'network')
    ? t('terminal.scan.foreign')
    : messageOf(error);

interface Props {
  /** What to scan. */
  prompt: string;
  /** What it throws is shown, and scanning goes on. */
  onCode: (text: string) => unknown;
  /** For a screen that waits for hours: the camera is off until it is asked for, and what is typed is hidden. */
  forBadge?: boolean;
}

/** Takes a code from the camera, a photo, a hardware scanner or the keyboard. */
export function Scanner({ prompt, onCode, forBadge }: Props) {
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState<string>();
  const underway = useRef(false);

  async function take(given: string) {
    const text = asScanned(given);
    if (!text || underway.current) return;
    underway.current = true;
    setProblem(undefined);
    setTyped('');
    try {
      await onCode(text);
    } catch (error) {
      setProblem(scanFailure(text, error));
    } finally {
      underway.current = false;
    }
  }
  useStrayScans(({ text, erase }) => {
    erase();
    return take(text);
  });

  // A scan on another screen has led here.
  const scanned = (useLocation().state as { scanned?: string } | null)?.scanned;
  const takeScanned = useEffectEvent(take);
  useEffect(() => {
    const timer = setTimeout(() => void takeScanned(forBadge ? '' : (scanned ?? '')));
    return () => clearTimeout(timer);
  }, [scanned, forBadge]);

  const label = t(forBadge ? 'terminal.scan.typeBadge' : 'terminal.scan.type');
  return (
    <div className="stack">
      <h2 className="scan-prompt">{prompt}</h2>
      {problem && (
        <p className="note bad" role="alert">
          {problem}
        </p>
      )}
      <Camera onRequest={forBadge} onCode={take} onProblem={setProblem} />
      <form
        className="typed-code"
        onSubmit={(event) => {
          event.preventDefault();
          void take(typed);
        }}
      >
        <input
          data-reads-scans
          type={forBadge ? 'password' : 'text'}
          aria-label={label}
          placeholder={label}
          autoComplete="off"
          autoCapitalize="characters"
          spellCheck={false}
          enterKeyHint="go"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button className="button">{t('terminal.ok')}</button>
      </form>
    </div>
  );
}
