export type DatabaseFailure =
  | 'conflict'
  | 'duplicate'
  | 'reference'
  | 'busy'
  | 'full'
  | 'damaged'
  | 'unwritable'
  | 'readOnly'
  | 'unreachable';

/** The connection broke during a commit, so the transaction may or may not have happened. It must not be run again. */
export class UnknownOutcome extends Error {}

/** By extended result code, then by primary one. */
const sqlite: Record<number, DatabaseFailure> = {
  1555: 'duplicate',
  2067: 'duplicate',
  787: 'reference',
  5: 'busy',
  6: 'busy',
  8: 'unwritable',
  10: 'unwritable',
  14: 'unwritable',
  13: 'full',
  11: 'damaged',
  26: 'damaged',
};

/** By SQLSTATE, or by the socket's error. */
const postgres: Record<string, DatabaseFailure> = {
  '40001': 'conflict',
  '40P01': 'conflict',
  '23505': 'duplicate',
  '23503': 'reference',
  '55P03': 'busy',
  '53100': 'full',
  '25006': 'readOnly',
  '58030': 'unwritable',
  XX001: 'damaged',
  XX002: 'damaged',
  '08003': 'unreachable',
  '08006': 'unreachable',
  '53300': 'unreachable',
  '25P03': 'unreachable',
  '57P01': 'unreachable',
  '57P02': 'unreachable',
  '57P03': 'unreachable',
  ECONNREFUSED: 'unreachable',
  ECONNRESET: 'unreachable',
  EPIPE: 'unreachable',
  EAI_AGAIN: 'unreachable',
  EHOSTUNREACH: 'unreachable',
  ENETUNREACH: 'unreachable',
  ENOTFOUND: 'unreachable',
  ETIMEDOUT: 'unreachable',
};

/** What went wrong, in terms common to both databases. Undefined for anything else. */
export function databaseFailure(error: unknown): DatabaseFailure | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code = '', errcode = 0, syscall } = error as { code?: string; errcode?: number; syscall?: string };
  // A stopped PostgreSQL removes its Unix socket.
  if (error instanceof UnknownOutcome || (code === 'ENOENT' && syscall === 'connect')) return 'unreachable';
  if (code === 'ERR_SQLITE_ERROR') return sqlite[errcode] ?? sqlite[errcode & 0xff];
  // pg gives these no code.
  if (/^Connection terminated|timeout exceeded when trying to connect|not queryable/.test(error.message))
    return 'unreachable';
  return postgres[code];
}
