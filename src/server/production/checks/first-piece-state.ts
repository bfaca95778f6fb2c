// Whether an operation may give good pieces on a machine, from its checks and requests.
import { formatTime } from '@shared/core/time';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';

export interface SetUp {
  stepId: number;
  machineId: number;
}

/** The checks that count, and every request, each from the earliest. */
export async function historyOf(db: Db, { stepId, machineId }: SetUp) {
  const checks = await db
    .selectFrom('pieceCheck')
    .select(['id', 'result', 'checkedAt', 'actorName', 'note', 'concession'])
    .where((eb) => eb.and({ stepId, machineId, kind: 'firstPiece' }))
    .where('voidedAt', 'is', null)
    .orderBy('checkedAt')
    .orderBy('id')
    .execute();
  const requests = await db
    .selectFrom('firstPieceRequest')
    .selectAll()
    .where((eb) => eb.and({ stepId, machineId }))
    .orderBy('id')
    .execute();
  return { checks, requests, open: requests.findLast(({ checkId }) => checkId === null) };
}

type History = Awaited<ReturnType<typeof historyOf>>;

/** When the set-up last changed, up to a time. */
export const changedAt = ({ requests }: History, until = Infinity) =>
  Math.max(...requests.filter(({ again, askedAt }) => again && askedAt <= until).map(({ askedAt }) => askedAt));

/**
 * The pass that covers work which ended at a time: one after every failure and change of set-up until then. It may be
 * later than the work, as when the inspector comes at the end of the shift.
 */
export function passOf(history: History, endAt = Infinity) {
  const { checks } = history;
  const failure = checks.findLastIndex(({ result, checkedAt }) => result === 'failed' && checkedAt <= endAt);
  const since = changedAt(history, endAt);
  return checks.slice(failure + 1).findLast(({ result, checkedAt }) => result !== 'failed' && checkedAt >= since);
}

export function stateOf(history: History) {
  const [pass, { open }, last] = [passOf(history), history, history.checks.at(-1)];
  if (pass) {
    const state = pass.result === 'concession' ? 'concession' : 'passed';
    return { state, at: pass.checkedAt, by: pass.actorName, note: pass.concession || pass.note } as const;
  }
  if (open) return { state: 'asked', at: open.askedAt, by: open.actorName, note: open.note } as const;
  if (last?.result === 'failed')
    return { state: 'failed', at: last.checkedAt, by: last.actorName, note: last.note } as const;
  return { state: 'needed', at: null, by: '', note: '' } as const;
}

type Output = SetUp & Pick<Row<'outputReport'>, 'good' | 'startAt' | 'endAt'>;

/** A machine may run this much faster than its standard time. */
const fastestPace = 1.25;

/** Work that was going on when a tool was changed is still covered, if its pieces can have been made by then. */
function madeBeforeToolChange(history: History, { good, startAt, endAt }: Output, seconds: number) {
  const changes = history.requests.filter(({ again, askedAt }) => again && askedAt > startAt && askedAt <= endAt);
  if (changes.length === 0 || changes.some(({ takeId }) => takeId === null)) return false;
  const at = Math.min(...changes.map(({ askedAt }) => askedAt));
  const hasFailed = history.checks.some(
    ({ result, checkedAt }) => result === 'failed' && checkedAt >= at && checkedAt <= endAt,
  );
  return !hasFailed && good * seconds * 1000 <= (at - startAt) * fastestPace && !!passOf(history, at - 1);
}

/** Refuses good pieces that no first piece covers. A correction gives the report as it was, and is free to claim less. */
export async function requireFirstPiece(
  { tx, settings }: Work,
  output: Output,
  before?: Omit<Output, keyof SetUp> & { machineId: number | null },
) {
  const { stepId, machineId, good, endAt } = output;
  const claimsMore = !before || good > before.good || machineId !== before.machineId || endAt > before.endAt;
  if (good === 0 || !claimsMore) return;
  const step = found(await findRow(tx, 'orderStep', stepId));
  if (!step.firstPiece) return;
  const history = await historyOf(tx, output);
  if (passOf(history, endAt) || madeBeforeToolChange(history, output, step.seconds)) return;

  const { state } = stateOf(history);
  const where = { operation: step.name, machine: found(await findRow(tx, 'machine', machineId)).name };
  const change = history.requests.find(({ takeId, checkId }) => takeId !== null && checkId === null);
  if (state === 'asked' && change) {
    const changed = { ...where, tool: change.note, time: formatTime(change.askedAt, settings.timeZone).slice(5, 16) };
    throw new Refusal('firstPiece.error.toolChanged', changed, { field: 'good' });
  }
  const cause = state === 'asked' || state === 'failed' ? state : 'needed';
  throw new Refusal(`firstPiece.error.${cause}`, where, { field: 'good' });
}
