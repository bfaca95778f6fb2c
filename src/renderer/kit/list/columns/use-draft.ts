import { useRef, useState } from 'react';
import type { FieldErrors } from '@shared/core/api/check-input';
import { ApiError } from '../../../api/error';
import { feedback } from '../../../state/feedback';
import { useUnsaved } from '../../page-context';

/** Edits to what a query holds. They keep the version that they began from, and outlive refreshes and refusals. */
export function useDraft<Data>(query: { data: Data | undefined; refetch: () => Promise<unknown> }) {
  const [draft, setDraft] = useState<Data>();
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<{ message: string; fields: FieldErrors }>();
  const sending = useRef(false);
  useUnsaved(!!draft);

  function edit(next: Data | undefined) {
    setDraft(next);
    setFailure(undefined);
  }

  /** Resolves to whether the server took it. */
  async function send(request: () => Promise<unknown>, success: string) {
    if (sending.current) return false;
    sending.current = true;
    setBusy(true);
    try {
      await request();
      await query.refetch();
      edit(undefined);
      feedback().message.success(success);
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.announced) setFailure({ message: error.message, fields: error.reply.fields ?? {} });
      return false;
    } finally {
      sending.current = false;
      setBusy(false);
    }
  }

  return { value: draft ?? query.data, changed: !!draft, busy, failure, edit, discard: () => edit(undefined), send };
}
