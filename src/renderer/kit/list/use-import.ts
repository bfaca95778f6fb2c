import { useRef, useState } from 'react';
import { importErrors, importResult, type ImportErrors, type ImportResult } from '@shared/core/api/imports';
import type { Route } from '@shared/core/api/route';
import { exchange, newKey, openEnvelope, type CallOptions } from '../../api/call';
import { ApiError } from '../../api/error';
import { translate } from '../../state/i18n';
import { refreshed } from '../../api/queries';

type Input = Record<string, unknown>;

type ImportState =
  | { view: 'upload'; problem?: string }
  | { view: 'running'; sent: number }
  | { view: 'failed'; errors: ImportErrors };

/** Code 999, which other calls let through, is no success here. */
const send = (route: Route, input: Input, options: CallOptions) =>
  exchange(route, input, options, ({ data }) => {
    const reply = openEnvelope(String(data));
    if (reply.code === 999) throw new ApiError('refused', reply.msg || translate('kit.import.failed'), reply);
    return importResult.safeParse(reply.data).data;
  });

function stateAfter({ reply, message, announced }: ApiError): ImportState {
  if (announced) return { view: 'upload' };
  const errors = importErrors.safeParse(reply.data).data;
  if (errors?.length) return { view: 'failed', errors };
  // The causes may come as one message, with HTML line breaks.
  return { view: 'upload', problem: message.replaceAll(/<br\s*\/?>/g, '\n') };
}

interface Outcomes {
  onDone: (result: ImportResult | undefined) => void;
  /** The server has refused, so its records may no longer be those that the preview showed. */
  onOutdated: () => void;
}

/** An import's states without their markup. */
export function useImport(route: Route, { onDone, onOutdated }: Outcomes) {
  const [state, setState] = useState<ImportState>({ view: 'upload' });
  const unanswered = useRef<{ file: File; others: string; key: string }>(undefined);

  async function start(file: File, input: Input) {
    // While an attempt has had no answer, the next reuses its key, so that the rows are not imported twice.
    const others = JSON.stringify(input);
    if (unanswered.current?.file !== file || unanswered.current.others !== others)
      unanswered.current = { file, others, key: newKey() };

    setState({ view: 'running', sent: 0 });
    const onProgress = (sent: number) => setState((now) => (now.view === 'running' ? { ...now, sent } : now));
    try {
      onDone(
        await send(route, { ...input, file }, { quiet: true, idempotencyKey: unanswered.current.key, onProgress }),
      );
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.kind === 'refused') {
        unanswered.current = undefined;
        onOutdated();
      }
      setState(stateAfter(error));
    } finally {
      // Also after a failure, since the server may have kept the good rows.
      void refreshed();
    }
  }

  return { state, start, showUpload: (problem?: string) => setState({ view: 'upload', problem }) };
}
