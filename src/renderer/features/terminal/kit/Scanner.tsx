import { useState } from 'react';
import { messageOf } from '@renderer/api/error';
import { t } from '../api/texts';

interface Props {
  /** What to scan. */
  prompt: string;
  /** What it throws is shown, and scanning goes on. */
  onCode: (text: string) => unknown;
}

export function Scanner({ prompt, onCode }: Props) {
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState<string>();
  async function take(text: string) {
    try {
      await onCode(text);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void take(typed.trim());
      }}
    >
      <p>{prompt}</p>
      {problem && <p className="note bad">{problem}</p>}
      <input aria-label={t('terminal.scan.type')} value={typed} onChange={({ target }) => setTyped(target.value)} />
      <button className="button">{t('terminal.ok')}</button>
    </form>
  );
}
