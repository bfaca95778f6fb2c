import type { FieldErrors } from '@shared/core/api/check-input';
import type { MessageParams, RefusalKey } from '@shared/core/i18n/messages';
import type { Work } from './context';

interface Details {
  /** The envelope's code. 400 unless given. */
  code?: 400 | 401 | 403 | 404 | 500;
  /** The input field that the message belongs under. */
  field?: string;
  /** Several fields' messages, already translated. */
  fields?: FieldErrors;
  data?: unknown;
  /** Records the refusal, in a transaction of its own. */
  afterRollback?: (work: Work) => Promise<void>;
}

/** A request that a rule turns down. It rolls the transaction back, and is translated where it leaves the server. */
export class Refusal extends Error {
  constructor(
    readonly key: RefusalKey,
    readonly params: MessageParams = {},
    readonly details: Details = {},
  ) {
    super(`${key} ${JSON.stringify(params)}`);
  }
}

/** A record has become part of another since it was read. The transaction is run again before the caller is told. */
export class MergedMeanwhile extends Refusal {
  constructor() {
    super('common.error.merged');
  }
}

export const notFound = () => new Refusal('common.error.notFound', {}, { code: 404 });

/** The row, or a refusal if it does not exist. */
export function found<Row>(row: Row | undefined): Row {
  if (row === undefined) throw notFound();
  return row;
}
