import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import { mostWrittenOff } from '@shared/crib/approvals';
import type { counts } from '@shared/crib/counts';
import { withMerged } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { slotsWithCabinet, stockOrg } from '@server/stock/slots/slot-access';
import { lockCountFor, type Count } from './counts';
import { declaredLostFrom, expectedOn, readCodes, type Line } from './lines';
import { userIdOf } from './requests';

type Entered = Parsed<typeof counts.enter>['counted'];

const save = ({ tx }: Work, { id }: Line, changes: Partial<Line>) =>
  tx.updateTable('countLine').set(changes).where('id', '=', id).returningAll().executeTakeFirstOrThrow();

async function lockLine(work: Work, id: number) {
  const { countId, orgId } = found(await findRow(work.tx, 'countLine', id));
  const { creatorId } = await lockCountFor(work, countId, 'enter');
  work.scope.require({ orgId, ownerId: creatorId });
  return lockRow(work.tx, 'countLine', id);
}

/** Notes what was found beside what the books say at this moment. */
async function record(work: Work, line: Line, entered: Entered) {
  const { tx, actor, now } = work;
  const noCodes = { bookCodes: '[]', missingCodes: '[]' };
  await tx.deleteFrom('lateEntry').where('lineId', '=', line.id).execute();
  if (entered === null)
    return save(work, line, {
      ...noCodes,
      book: null,
      counted: null,
      counterId: null,
      counterName: '',
      countedAt: null,
    });

  const { marked } = await lockRow(tx, 'product', line.productId);
  const codes = (await expectedOn(tx, line).select('code').orderBy('code').execute()).map(({ code }) => code);
  const book = codes.length;
  const counted = entered === 'matches' ? book : entered;
  if (counted - book > maxQuantity)
    throw new Refusal('count.error.hugeSurplus', { book, limit: maxQuantity }, { field: 'counted' });
  if (book - counted > mostWrittenOff)
    throw new Refusal('count.error.hugeShortage', { book, limit: mostWrittenOff }, { field: 'counted' });
  const productIds = await withMerged(tx, [line.productId]);
  const latest = tx.selectFrom('movement').select('id').where('productId', 'in', productIds).orderBy('id', 'desc');

  const toName = JSON.stringify(marked && counted < book ? codes : []);
  return save(work, line, {
    book,
    counted,
    bookCodes: toName,
    missingCodes: counted === 0 ? toName : '[]',
    declaredLost: await declaredLostFrom(tx, line),
    counterId: userIdOf(actor),
    counterName: actor.name,
    countedAt: now,
    lastMovementId: (await latest.limit(1).executeTakeFirst())?.id ?? 0,
  });
}

export const enterCount = async (work: Work, { id, counted }: Parsed<typeof counts.enter>) =>
  record(work, await lockLine(work, id), counted);

export async function nameMissing(work: Work, { id, codes }: Parsed<typeof counts.nameMissing>) {
  const line = await lockLine(work, id);
  const [named, known] = [[...new Set(codes)], readCodes(line.bookCodes)];
  const code = named.find((one) => !known.includes(one));
  if (code) throw new Refusal('count.error.notOnLine', { code }, { field: 'codes' });
  const missing = Math.max((line.book ?? 0) - (line.counted ?? 0), 0);
  if (named.length !== missing) throw new Refusal('count.error.missingCount', { missing }, { field: 'codes' });
  return save(work, line, { missingCodes: JSON.stringify(named) });
}

async function shelfOf({ tx, scope }: Work, { cabinetId, storeroomId, orgId, creatorId }: Count, position: string) {
  if (storeroomId !== null) return { place: 'storeroom', placeId: storeroomId, orgId } as const;
  const slot = await slotsWithCabinet(tx)
    .select(['slot.id as placeId', stockOrg.as('orgId')])
    .where((eb) => eb.and({ 'slot.cabinetId': cabinetId ?? 0, 'slot.side': 'take', 'slot.retired': 0 }))
    .where(sql`upper(slot.position)`, '=', position.toUpperCase())
    .executeTakeFirst();
  if (!slot) throw new Refusal('count.error.noSuchSlot', { position }, { field: 'position' });
  scope.require({ orgId: slot.orgId, ownerId: creatorId });
  return { place: 'slot', ...slot } as const;
}

/** Counts a product that the sheet does not have in that place. */
export async function addCountLine(work: Work, { id, productId, position, counted }: Parsed<typeof counts.addLine>) {
  const { tx } = work;
  const count = await lockCountFor(work, id, 'enter');
  if (!(await findRow(tx, 'product', productId)))
    throw new Refusal('common.error.choiceGone', {}, { field: 'productId' });
  const line = await tx
    .insertInto('countLine')
    .values({ countId: id, productId, ...(await shelfOf(work, count, position)) })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
  if (!line) throw new Refusal('count.error.alreadyOnSheet', {}, { field: 'productId' });
  return record(work, line, counted);
}
