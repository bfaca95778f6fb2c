import { useEffect, useRef, useState } from 'react';
import type { ImportMatching, ImportPreview } from '@shared/core/api/imports';
import type { Route } from '@shared/core/api/route';
import { call } from '../../api/call';
import { ApiError } from '../../api/error';

/** Milliseconds without a further change, so that typing does not send the file for each key. */
const pause = 300;

interface Answer {
  file: File;
  /** What was asked, apart from the file. */
  request: string;
  /** The last one for this file, also after a failure, so that a wrong choice can be taken back. */
  preview?: ImportPreview;
  problem?: string;
}

const headersOf = ({ sheet, headerLine, columns }: ImportPreview) =>
  JSON.stringify([sheet, headerLine, columns.map(({ letter, header }) => [letter, header])]);

/** Keeps a file's preview up to date with the user's choices and with `input`. */
export function usePreview(route: Route, file: File | undefined, input: Record<string, unknown>) {
  const [chosen, setChosen] = useState<{ file?: File; headers?: string; choices: ImportMatching }>({ choices: {} });
  const [round, setRound] = useState(0);
  const [lastAnswer, setAnswer] = useState<Answer>();
  const answer = lastAnswer?.file === file ? lastAnswer : undefined;
  const { preview } = answer ?? {};
  const choices = chosen.file === file ? chosen.choices : {};
  const request = JSON.stringify([{ ...input, matching: JSON.stringify(choices) }, round]);
  const sentFile = useRef<File>(undefined);

  useEffect(() => {
    if (!file) return undefined;
    const outdated = new AbortController();
    async function ask(sent: File) {
      const [fields] = JSON.parse(request) as [Record<string, unknown>];
      const options = { quiet: true, signal: outdated.signal };
      const outcome = await call(route, { ...fields, file: sent }, options).then(
        (output) => ({ preview: output as ImportPreview }),
        (error: unknown) => {
          if (!(error instanceof ApiError) && !outdated.signal.aborted) throw error;
          return { problem: (error as Error).message };
        },
      );
      if (outdated.signal.aborted) return;
      // A file that was mended and chosen again keeps the choices, once its headers have turned out the same.
      const headers = 'preview' in outcome && headersOf(outcome.preview);
      setChosen((last) => (last.file !== sent && last.headers === headers ? { ...last, file: sent } : last));
      setAnswer((last) => ({
        file: sent,
        request,
        preview: last?.file === sent ? last.preview : undefined,
        ...outcome,
      }));
    }
    const timer = setTimeout(() => void ask(file), sentFile.current === file ? pause : 0);
    sentFile.current = file;
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [route, file, request]);

  const isPending = !!file && answer?.request !== request;
  const problem = isPending ? undefined : answer?.problem;
  const setChoices = (next: ImportMatching) =>
    setChosen({ file, headers: preview && headersOf(preview), choices: next });
  /** Letters mean something only on one sheet, under one header. */
  const pinned = preview && { sheet: preview.sheet, headerLine: preview.headerLine, ...choices };

  return {
    preview,
    choices,
    isPending,
    problem,
    /** Adds to the choices. */
    choose: (more: ImportMatching) => setChoices({ ...pinned, ...more }),
    /** Drops the choices for these. */
    startOver: setChoices,
    refresh: () => setRound(round + 1),
    /** What makes an upload do just what is shown, with the proposals as answers. Missing while the preview is outdated. */
    matching:
      preview && !isPending && !problem
        ? ({
            ...pinned,
            answers: Object.fromEntries(preview.questions.map(({ id, answer: given }) => [id, given ?? null])),
            previewed: preview.fingerprint,
          } satisfies ImportMatching)
        : undefined,
  };
}

export type Previewing = ReturnType<typeof usePreview> & { preview: ImportPreview; disabled: boolean };

/** The choices of columns, with one more. A field is read from one column only. */
export function withColumn({ columns = {} }: ImportMatching, letter: string, key: string | null): ImportMatching {
  const others = Object.entries(columns).filter(([, other]) => other === null || other !== key);
  return { columns: { ...Object.fromEntries(others), [letter]: key } };
}
