// Late entries: booked after a count, but about something that happened before it. The counted figure never changes.
// The book figure that it was compared with does, and so does the difference.
import { isStock } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { releaseExcessOf } from '@server/stock/fills/fills';
import { setFrozen } from '@server/stock/ledger/claims';
import type { CountsSince, Timing } from '@server/stock/ledger/move';
import type { Booked, Tool, Way } from '@server/stock/ledger/position';
import { ownerOfCount, settleCount } from './counts';
import { declaredLostFrom, differenceOf, readCodes, type Shelf } from './lines';
import type { Sign } from './merged-lines';
import { differenceToApprove } from './post';
import { finishWriteOff, rebookDifference, voidWriteOffs } from './repost';
import { attachTools, detachTools, openRequest, reviseRequest, toolsOfRequest } from './requests';
import { firstLineAfter, shelfAt, type ValidLine } from './valid-lines';

const keyOf = ({ place, placeId, productId }: Shelf) => `${place} ${placeId} ${productId}`;

/** The shelves whose stock a movement changes. */
function shelvesOf({ productId, from, to }: Way): { leaves?: Shelf; enters?: Shelf } {
  const [leaves, enters] = [from, to].map((end) => (end && isStock(end.status) ? shelfAt(end, productId) : undefined));
  return leaves && enters && keyOf(leaves) === keyOf(enters) ? {} : { leaves, enters };
}

const distinct = (shelves: readonly (Shelf | undefined)[]) =>
  new Map(shelves.flatMap((shelf) => (shelf ? [[keyOf(shelf), shelf] as const] : [])));

/** This locks the count after the product, against the usual order. If that deadlocks, one transaction is retried. */
async function lockedLineAfter(work: Work, shelf: Shelf, timing: Timing, sign: Sign): Promise<ValidLine | undefined> {
  const seen = await firstLineAfter(work.tx, shelf, timing, sign);
  if (!seen) return undefined;
  work.changed('count', ownerOfCount(await lockRow(work.tx, 'stockCount', seen.countId)));
  const line = await firstLineAfter(work.tx, shelf, timing, sign);
  return line?.countId === seen.countId ? line : lockedLineAfter(work, shelf, timing, sign);
}

/** Frees the tools that a line has frozen or, if any are to leave, written off. */
async function freeMissingTools(work: Work, line: ValidLine, someLeave: boolean) {
  if (line.stage === 'decided') return someLeave ? voidWriteOffs(work, line) : [];
  if (line.requestId === null) return [];
  const frozen = await toolsOfRequest(work.tx, line.requestId).execute();
  await detachTools(work, line.requestId, frozen);
  return setFrozen(work, frozen, false);
}

/** A marked product's shortage is named piece by piece. What has left is not missing; what has come and was not seen is. */
function codesAfter(line: ValidLine, book: number, came: readonly Tool[], left: readonly Tool[]) {
  const shortage = Math.max(book - line.counted, 0);
  const leftCodes = new Set(left.map(({ code }) => code));
  const since = (codes: string[]) => [...codes.filter((code) => !leftCodes.has(code)), ...came.map(({ code }) => code)];
  const named = readCodes(line.missingCodes);
  const wasNamed = named.length >= -differenceOf(line);
  return {
    bookCodes: JSON.stringify(shortage > 0 ? since(readCodes(line.bookCodes)) : []),
    missingCodes: JSON.stringify(wasNamed ? since(named).slice(0, shortage) : []),
  };
}

/** Puts a submitted line's difference in the queue as it is now. */
async function requeueDifference(work: Work, line: ValidLine) {
  const { requestId } = line;
  if (differenceOf(line) !== 0) {
    const { asked, tools } = await differenceToApprove(work, line);
    if (requestId === null) return void (await openRequest(work, asked, tools));
    await reviseRequest(work, requestId, { ...asked, status: 'unapproved', decidedAt: null, revision: 'revised' });
    await attachTools(work, requestId, tools);
    await setFrozen(work, tools, true);
  } else if (requestId !== null) {
    await reviseRequest(work, requestId, { status: 'withoutApproval', decidedAt: work.now, revision: 'explained' });
  }
}

/**
 * The count did not expect tools that had been declared lost. If that was rejected, they are back on the books, and an
 * entry that takes out more than the count missed is about those very tools.
 */
async function rejectedLossIn({ tx }: Work, line: ValidLine, change: number) {
  const rejected = line.declaredLost - (await declaredLostFrom(tx, line));
  return Math.max(Math.min(rejected, -change, differenceOf(line) - change), 0);
}

/** Records the late movements on their line, and corrects its book figure and its difference. */
async function reviseLine(work: Work, line: ValidLine, freed: Tool[], booked: readonly Booked[], timing: Timing) {
  const { tx } = work;
  const at = (end: 'leaves' | 'enters') =>
    booked.filter((movement) => distinct([shelvesOf(movement)[end]]).has(keyOf(line)));
  const [outs, ins] = [at('leaves'), at('enters')];
  const noted = { lineId: line.id, happenedAt: timing.happenedAt ?? line.countedAt };
  const entries = [
    ...outs.map(({ id, tools }) => ({ ...noted, movementId: id, change: -tools.length })),
    ...ins.map(({ id, tools }) => ({ ...noted, movementId: id, change: tools.length })),
  ];
  await tx.insertInto('lateEntry').values(entries).execute();

  const [left, came] = [outs.flatMap(({ tools }) => tools), ins.flatMap(({ tools }) => tools)];
  const rejected = await rejectedLossIn(work, line, came.length - left.length);
  const change = came.length - left.length + rejected;
  const book = line.book + change;
  const { marked } = found(await findRow(tx, 'product', line.productId));
  const changes = {
    book,
    declaredLost: line.declaredLost - rejected,
    ...(marked ? codesAfter(line, book, came, left) : {}),
  };
  await tx.updateTable('countLine').set(changes).where('id', '=', line.id).execute();

  const revised = { ...line, ...changes };
  if (line.stage === 'submitted') await requeueDifference(work, revised);
  if (line.stage !== 'decided') return;
  const leftIds = new Set(left.map(({ id }) => id));
  const spare = [...freed.filter(({ id }) => !leftIds.has(id)), ...came];
  await rebookDifference(work, revised, { change, broughtBack: freed.length, spare });
}

/** Locks the counts that were made after a late entry happened, and frees the tools that they froze or wrote off. */
export async function prepareCounts(work: Work, timing: Timing, ways: readonly Way[]): Promise<CountsSince> {
  const ends = ways.map(shelvesOf);
  const [left, entered] = [distinct(ends.map(({ leaves }) => leaves)), distinct(ends.map(({ enters }) => enters))];
  const lines = new Map<string, ValidLine>();
  for (const [key, shelf] of new Map([...left, ...entered])) {
    const line = await lockedLineAfter(work, shelf, timing, left.has(key) ? -1 : 1);
    if (line) lines.set(key, line);
  }
  const freed = new Map<string, Tool[]>();
  for (const [key, line] of lines) freed.set(key, await freeMissingTools(work, line, left.has(key)));

  return {
    countedDestination(way) {
      const { enters } = shelvesOf(way);
      return !!enters && lines.has(keyOf(enters));
    },
    async revise(booked) {
      for (const [key, line] of lines) await reviseLine(work, line, freed.get(key) ?? [], booked, timing);
      for (const shelf of entered.values()) await finishWriteOff(work, shelf);

      const waiting = [...lines.values()].filter(({ stage }) => stage === 'submitted');
      for (const id of new Set(waiting.map(({ countId }) => countId)))
        await settleCount(work, await lockRow(work.tx, 'stockCount', id));
      await releaseExcessOf(work, [...booked.flatMap(({ tools }) => tools), ...[...freed.values()].flat()]);
    },
  };
}
