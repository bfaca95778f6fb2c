// An operation's like in the earlier revisions of its part.
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';

/** Every operation of the drawings that have a revision before one of these operations', the newest revision first. */
function ofRevisedDrawings(db: Db, operationIds: number[]) {
  const revised = db
    .selectFrom('operation')
    .innerJoin('part', 'part.id', 'operation.partId')
    .innerJoin('part as earlier', 'earlier.drawingNumber', 'part.drawingNumber')
    .select('part.drawingNumber')
    .where('operation.id', 'in', operationIds)
    .whereRef('earlier.id', '<', 'part.id');
  return db
    .selectFrom('part')
    .innerJoin('operation', 'operation.partId', 'part.id')
    .select(['operation.id', 'operation.name', 'operation.partId', 'part.drawingNumber', 'part.material'])
    .where('part.drawingNumber', 'in', revised)
    .orderBy('part.id', 'desc')
    .orderBy('operation.sequence')
    .execute();
}

type Operation = Awaited<ReturnType<typeof ofRevisedDrawings>>[number];

/** Two of one name are told apart by their order. */
function earlierThan(operation: Operation, ofDrawing: readonly Operation[]) {
  const untilNow = ofDrawing.filter(({ partId }) => partId <= operation.partId);
  const [own = [], ...revisions] = Map.groupBy(untilNow, ({ partId }) => partId).values();
  const alike = (operations: Operation[]) =>
    own.length === 1 && operations.length === 1 ? operations : operations.filter(({ name }) => name === operation.name);
  const place = alike(own).indexOf(operation);
  return revisions.flatMap((operations) => alike(operations)[place] ?? []);
}

/** A revision that names no material is taken to have the other's. */
const cutAlike = (a: Operation, b: Operation) =>
  !a.material || !b.material || folded(a.material) === folded(b.material);

/**
 * Gives the ids of one of these operations and of its like in earlier revisions, newest first. `sameMaterial` keeps
 * those in which a tool should last as long.
 */
export async function lineagesOf(db: Db, operationIds: readonly number[]) {
  const found = new Map<number, { operation: Operation; ofDrawing: Operation[] }>();
  for (const ids of batches([...new Set(operationIds)]))
    for (const ofDrawing of Map.groupBy(await ofRevisedDrawings(db, ids), (one) => one.drawingNumber).values())
      for (const operation of ofDrawing) found.set(operation.id, { operation, ofDrawing });

  return (id: number) => {
    const own = found.get(id);
    const earlier = own ? earlierThan(own.operation, own.ofDrawing) : [];
    const idsOf = (some: Operation[]) => [id, ...some.map((one) => one.id)];
    return { all: idsOf(earlier), sameMaterial: idsOf(earlier.filter((one) => own && cutAlike(own.operation, one))) };
  };
}
