// The alarm for a sudden fall in life. One episode per operation and product, while the operation is being run.
import { day } from '@shared/core/time';
import { fallIn } from '@shared/tooling/life-fall';
import { followConditions, restateAlarm } from '@server/alarms/episodes';
import { productLabel } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import type { AlarmReview } from '@server/system/alarms';
import { livesOf, usageOf } from '../life/lives';
import { sampleOf } from '../life/summary';

/** An operation that has used up no tool for this long has no fall to act on. */
const quiet = 30 * day;

async function fallsIn(reading: Pick<Reading, 'db' | 'settings'>, now: number) {
  const { db } = reading;
  const inUse = (await livesOf(reading)).filter((life) => life.piecesPerEdge && life.lastTakenAt > now - quiet);
  const operationIds = inUse.map(({ operationId }) => operationId);
  const stints = (await usageOf(reading, { operationIds, since: now - 365 * day })).filter(
    ({ counts, condition }) => counts && condition === 'new',
  );
  const conditions = [];
  for (const own of Map.groupBy(stints, (stint) => `${stint.productId}/${stint.operationId}`).values()) {
    const last = found(own.at(-1));
    const fall = last.startAt > now - quiet && fallIn(own.map(sampleOf), last);
    if (!fall) continue;
    const { operationId, productId, machineId } = last;
    const operation = found(await findRow(db, 'operation', operationId));
    const part = found(await findRow(db, 'part', operation.partId));
    conditions.push({
      subject: `${productId}/${operationId}`,
      objectName: `${part.name} ${operation.name}`,
      orgId: (await findRow(db, 'machine', machineId))?.orgId,
      productId,
      facts: { ...fall, product: productLabel(found(await findRow(db, 'product', productId))) },
    });
  }
  return conditions;
}

/** The long reading is done outside the transaction, so that no take waits for it. */
export const reviewLives: AlarmReview = async ({ database, settings, clock }, step) => {
  const conditions = await fallsIn({ db: database.reader, settings: await settings() }, clock());
  await step(async (work) => {
    await followConditions(work, 'lifeFall', conditions);
    for (const condition of conditions) await restateAlarm(work, { ...condition, kind: 'lifeFall' });
  });
};
