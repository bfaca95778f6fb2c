import { firstSteps, laterSteps, mainSteps, skippableSteps } from '@shared/boards/first-steps';
import type { Work } from '@server/core/context';
import { readMeta, writeMeta } from '@server/core/db/meta';
import type { Db, TableWithId } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';

const dismissedKey = 'firstStepsDismissed';
const skippedKey = (step: string) => `firstStepSkipped:${step}`;

async function progressOf(db: Db) {
  const has = async (table: TableWithId, atLeast = 1) =>
    (await db.selectFrom(table).select('id').limit(atLeast).execute()).length === atLeast;
  const hasBooked = async (action: 'take' | 'return') =>
    !!(await db.selectFrom('movement').select('id').where('action', '=', action).limit(1).executeTakeFirst());
  return {
    product: await has('product'),
    storeroom: await has('storeroom'),
    stock: await has('tool'),
    // The founder is the first.
    people: await has('user', 2),
    machines: await has('machine'),
    parts: await has('part'),
    issue: await hasBooked('take'),
    return: await hasBooked('return'),
    cabinet: await has('cabinet'),
    recipient: await has('recipient'),
    workOrder: await has('productionWorkOrder'),
    order: await has('productionPlan'),
  };
}

async function mark({ tx, changed }: Work, key: string) {
  await writeMeta(tx, key, '1');
  changed('firstSteps');
}

export const firstStepEndpoints = [
  read(firstSteps.get, async ({ db }) => {
    if ((await readMeta(db, dismissedKey)) || (await readMeta(db, 'kind')) === 'demo')
      return { shown: false, done: [], skipped: [], begun: [] };

    const has = await progressOf(db);
    const steps = [...mainSteps, ...laterSteps];
    const done = steps.filter((step) => has[step]);
    const skipped: typeof done = [];
    for (const step of skippableSteps) if (!has[step] && (await readMeta(db, skippedKey(step)))) skipped.push(step);
    const begun = (['product', 'storeroom', 'workOrder'] as const).filter((thing) => has[thing]);
    return { shown: done.length + skipped.length < steps.length, done, skipped, begun };
  }),
  write(firstSteps.skip, (work, { step }) => mark(work, skippedKey(step))),
  write(firstSteps.dismiss, (work) => mark(work, dismissedKey)),
];
