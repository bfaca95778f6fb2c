import { megabyte } from '@shared/core/files';
import type { RefusalKey } from '@shared/core/i18n/messages';
import { UnknownOutcome, databaseFailure, type DatabaseFailure } from '../db/failures';
import { Refusal } from '../refusal';

export const maxBodyBytes = megabyte;

const databaseRefusals: Record<DatabaseFailure, [RefusalKey, 400 | 500]> = {
  duplicate: ['common.error.duplicate', 400],
  reference: ['common.error.inUse', 400],
  conflict: ['common.error.databaseBusy', 500],
  busy: ['common.error.databaseBusy', 500],
  full: ['common.error.diskFull', 500],
  damaged: ['common.error.databaseDamaged', 500],
  unwritable: ['common.error.databaseUnwritable', 500],
  readOnly: ['common.error.databaseReadOnly', 500],
  unreachable: ['common.error.databaseUnreachable', 500],
};

const noRoom = new Set<unknown>(['ENOSPC', 'EDQUOT', 'EFBIG']);

/** What to tell the caller about anything that was thrown. An unknown error's own text never leaves the server. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof UnknownOutcome) return new Refusal('desktop.error.unknownOutcome', {}, { code: 500 });

  const { code, statusCode = 500 } = error as { code?: string; statusCode?: number };
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE')
    return new Refusal('common.error.bodyTooLarge', { limit: maxBodyBytes / megabyte });
  if (code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') return new Refusal('common.error.mediaType');
  if (code === 'FST_ERR_CTP_INVALID_JSON_BODY') return new Refusal('common.error.malformedJson');
  if (statusCode < 500) return new Refusal('common.error.malformedRequest');

  // Exports, imports and backup settings pass through files of their own.
  const failure = noRoom.has(code) ? 'full' : databaseFailure(error);
  const [key, envelopeCode] = failure ? databaseRefusals[failure] : (['common.error.internal', 500] as const);
  return new Refusal(key, {}, { code: envelopeCode });
}
