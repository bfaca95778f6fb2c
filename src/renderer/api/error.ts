import type { Envelope } from '@shared/core/api/request';

type FailureKind = 'refused' | 'network' | 'cancelled' | 'throttled';

/** Why a call failed, with a message that is ready to show. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** The "session expired" dialog has told the user, so a caller that shows its own failures leaves this one out. */
  announced = false;

  constructor(
    readonly kind: FailureKind,
    message: string,
    /** The server's reply, when it refused. */
    readonly reply: Envelope = {},
    /** The HTTP status, when that is what failed. */
    readonly status?: number,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
