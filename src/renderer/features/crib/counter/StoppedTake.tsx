import { useEffect, useState } from 'react';
import { CloseContext } from '@renderer/kit/page-context';
import { OverrideDialog, type StopShown } from '../override/OverrideDialog';
import type { Input } from './state';

/** It shows for as long as the counter's state has the stop, so it also goes when the counter starts afresh. */
export function StoppedTake({ stop, send }: { stop: StopShown; send: (input: Input) => void }) {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
  return (
    <CloseContext value={() => send({ kind: 'closeStop' })}>
      <OverrideDialog stop={stop} onAllowed={() => send({ kind: 'enter' })} />
    </CloseContext>
  );
}
