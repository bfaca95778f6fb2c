import type { Envelope } from '@shared/api/request';

export type FailureKind = 'refused' | 'network' | 'cancelled' | 'throttled';

/** Why a call failed, with a message that is ready to show. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly kind: FailureKind,
    message: string,
    /** The server's reply, when it refused. */
    readonly reply: Envelope = {},
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
