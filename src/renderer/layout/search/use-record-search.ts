import { useEffect, useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { find } from '@shared/system/find';
import { call } from '../../api/call';

const typingPause = 150;

interface Answer {
  text: string;
  groups: Received<typeof find.search>;
  failure?: string;
}

/** The last answer stays while the next is `loading`. Nothing is cached, since stock and rights change. */
export function useRecordSearch(text: string) {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    if (!text) return undefined;
    const stop = new AbortController();
    const ask = () =>
      call(find.search, { text }, { quiet: true, signal: stop.signal }).then(
        (groups) => stop.signal.aborted || setAnswer({ text, groups }),
        (error: Error) => stop.signal.aborted || setAnswer({ text, groups: [], failure: error.message }),
      );
    const timer = setTimeout(() => void ask(), typingPause);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [text]);
  if (!text && answer) setAnswer(undefined);
  return { groups: [], ...answer, loading: !!text && answer?.text !== text };
}
