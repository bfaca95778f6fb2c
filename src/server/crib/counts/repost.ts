// Changes what a decided line has booked, so that the books still match its counted figure after a late entry.
import type { Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { bookMoves, bookVoid } from '@server/stock/ledger/book';
import { gone, type Tool } from '@server/stock/ledger/position';
import { differenceOf, expectedOn, requestFor, toolsForShortage, type Shelf } from './lines';
import { bookSurplus, postingOf, stillMissing, writeOff } from './post';
import { attachTools, detachTools, openRequest, reviseRequest, toolsOfRequest, valueOf } from './requests';
import { latestLine, postingsOf, voidablePostings, type ValidLine } from './valid-lines';

/** Voids what the line has written off, so that the late entry can move those very tools. */
export async function voidWriteOffs(work: Work, line: ValidLine) {
  const tools: Tool[] = [];
  for (const posting of await voidablePostings(work.tx, line, 'from'))
    tools.push(...(await bookVoid(work, posting, { note: '', wasCounted: true })).tools);
  if (line.requestId !== null) await detachTools(work, line.requestId, tools);
  return tools;
}

const surplusStillThere = (db: Db, line: ValidLine) =>
  expectedOn(db, line)
    .selectAll()
    .where('reservedFor', 'is', null)
    .where(
      'id',
      'in',
      db
        .selectFrom('movementTool')
        .select('toolId')
        .where('movementId', 'in', postingsOf(db, line, 'to').select('id')),
    )
    .orderBy('id');

/** Undoes some of a surplus. Where its own tools have been used since, the `spare` ones go in their place. */
async function undoSurplus(work: Work, line: ValidLine, quantity: number, spare: readonly Tool[]) {
  const undone: Tool[] = [];
  for (const posting of await voidablePostings(work.tx, line, 'to'))
    if (undone.length + posting.quantity <= quantity)
      undone.push(...(await bookVoid(work, posting, { note: '' })).tools);

  const own = await surplusStillThere(work.tx, line).limit(quantity).execute();
  const seen = new Set([...undone, ...own].map(({ id }) => id));
  const tools = [...own, ...spare.filter(({ id }) => !seen.has(id))].slice(0, quantity - undone.length);
  const to = { status: 'voided', ...gone } as const;
  return [...undone, ...(await bookMoves(work, tools, { ...postingOf(line), action: 'takeBack', to }))];
}

/** Takes tools off the books: first as much as the line has brought in, then as a loss. */
async function removeFromBooks(work: Work, line: ValidLine, surplus: number, quantity: number, spare: readonly Tool[]) {
  const undone = surplus > 0 ? await undoSurplus(work, line, Math.min(surplus, quantity), spare) : [];
  const goneIds = new Set(undone.map(({ id }) => id));
  const lost = spare.filter(({ id }) => !goneIds.has(id)).slice(0, quantity - undone.length);
  return [...undone, ...(await writeOff(work, line, lost))];
}

/** A line that had matched gets an entry in the approvals, so that a supervisor sees what is booked in its name. */
async function requestOf(work: Work, line: ValidLine, difference: number) {
  if (line.requestId !== null) return line.requestId;
  const asked = { ...requestFor(line, difference), value: 0, status: 'withoutApproval', decidedAt: work.now } as const;
  return (await openRequest(work, asked, [])).id;
}

async function recordRevision(work: Work, line: ValidLine, netPosted: number, booked: readonly Tool[]) {
  const id = await requestOf(work, line, netPosted);
  await attachTools(work, id, booked);
  if (netPosted === 0) return reviseRequest(work, id, { netPosted, revision: 'explained' });
  const { kind, quantity } = requestFor(line, netPosted);
  const tools = toolsOfRequest(work.tx, id).where('tool.status', netPosted < 0 ? '=' : '!=', 'lost');
  const value = valueOf(await tools.limit(quantity).execute());
  return reviseRequest(work, id, { netPosted, revision: 'revised', kind, quantity, value });
}

interface Effect {
  /** By how much the late entry has changed the stock there. */
  change: number;
  /** How many written-off tools were restored before it was booked. */
  broughtBack: number;
  /** The tools that may be written off: those that the entry brought, and those restored for it that it did not use. */
  spare: readonly Tool[];
}

/** Books the opposite of a late entry's effect. The figure has been accepted, so this needs no approval of its own. */
export async function rebookDifference(work: Work, line: ValidLine, { change, broughtBack, spare }: Effect) {
  const posted = line.netPosted + broughtBack;
  // Part of a shortage may never have been written off. If no later count has found it again, it is not made up for.
  const isLatest = (await latestLine(work.tx, line))?.id === line.id;
  const target = Math.min(line.netPosted - change, isLatest ? Math.max(differenceOf(line), posted) : Infinity);
  const booked =
    target > posted
      ? await bookSurplus(work, line, target - posted)
      : await removeFromBooks(work, line, posted, posted - target, spare);
  if (target !== line.netPosted || line.requestId !== null) await recordRevision(work, line, target, booked);
}

/** Writes off the part of a shortage that exceeded the book stock, until a late entry brought more there. */
export async function finishWriteOff(work: Work, shelf: Shelf) {
  const line = await latestLine(work.tx, shelf);
  if (line?.stage !== 'decided' || line.netPosted <= differenceOf(line)) return;
  const quantity = await stillMissing(work.tx, line, line.netPosted - differenceOf(line));
  const lost = await writeOff(work, line, await toolsForShortage(work.tx, line).limit(quantity).execute());
  if (lost.length > 0) await recordRevision(work, line, line.netPosted - lost.length, lost);
}
