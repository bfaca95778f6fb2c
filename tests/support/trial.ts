// It calls routes only and dates its bookings back, so browser tests can use it too.
import { formatTime, minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { machines } from '@shared/plant/machines';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { routing } from '@shared/production/routing';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { session } from '@shared/system/session';
import { toolLists } from '@shared/tooling/tool-lists';
import type { Client } from './client';
import { givenCrib } from './given';

interface Run {
  /** The pieces that each tool made, in turn. One tool must last more than ten minutes. */
  lives?: number[];
  /** For each piece. */
  seconds?: number;
  /** Fields of the product, such as its `price`. */
  product?: object;
}

interface Trial {
  /** When it ends. */
  now?: number;
  old?: Run;
  tried?: Run;
  /** Whether the part gets a tool list, with the old product at 100 pieces an edge. */
  listed?: boolean;
  partName?: string;
}

/**
 * Books one order of a new part, whose operation "Turn" used up one brand of insert and then another. By default the old
 * one costs ¥40 and lasts 100 pieces, and the tried one costs ¥50 and lasts 200. Twenty of each are left in the storeroom.
 */
export async function bookTrial(admin: Client, trial: Trial = {}) {
  const { now = Date.now(), listed = true, partName = 'Shaft' } = trial;
  const runs = [
    { lives: [90, 100, 110, 95, 105, 100], seconds: 12, price: 40, ...trial.old },
    { lives: [190, 210, 200, 195, 205, 200], seconds: 15, price: 50, ...trial.tried },
  ];
  const wall = (instant: number) => formatTime(instant, 'Asia/Shanghai');
  const lasting = ({ lives, seconds }) => lives.reduce((sum, life) => sum + life * seconds * 1000, 0);
  let time = now - minute - lasting(runs[0]) - lasting(runs[1]);

  const { deptId: orgId, userId } = (await admin.call(session.info, {})).user;
  const { id: storeroomId } = await admin.call(storerooms.add, { name: `${partName} store`, orgId });
  const crib = givenCrib(admin, orgId, `${partName} `);
  const productIds: number[] = [];
  for (const { lives, price, product } of runs) {
    const insert = { productName: 'Insert', specification: `CNMG ${partName}`, kind: 'consumable', price };
    const { id: productId } = await crib.product({ ...insert, ...product });
    // An opening balance may be dated before the month in which the factory was founded.
    const lines = [{ productId, quantity: lives.length + 20 }];
    await admin.call(stores.opening, { status: 'unused', storeroomId, lines, occurredAt: wall(time - minute) });
    productIds.push(productId);
  }

  const { id: partId, operations } = await admin.call(parts.add, {
    name: partName,
    drawingNumber: partName,
    operations: [{ name: 'Turn' }],
  });
  const lines = listed ? [{ sequence: 1, productId: productIds[0], piecesPerEdge: 100 }] : [];
  await admin.call(toolLists.save, { id: partId, lines });
  const { id: machineId } = await admin.call(machines.add, { code: partName, name: `${partName} lathe`, orgId });
  const quantity = runs.flatMap(({ lives }) => lives).reduce((sum, life) => sum + life, 0);
  const request = await admin.call(partRequestActions.add, {
    partId,
    customer: 'Acme',
    quantity,
    dueDate: wall(now + 9999 * minute).slice(0, 10),
  });
  const { id: orderId } = await admin.call(partRequestActions.accept, request);
  const [{ id: stepId }] = (await admin.call(routing.ofOrder, { id: orderId })).operations;
  const plan = { stepId, machineId, operatorId: userId, startAt: wall(time), endAt: wall(now), quantity };
  const [planId] = (await admin.call(planning.add, { orderId, plans: [plan] })).ids;

  const take = (productId: number) =>
    admin.call(tools.issue, { storeroomId, productId, quantity: 1, userId, stepId, occurredAt: wall(time) });
  for (const [index, { lives, seconds }] of runs.entries())
    for (const good of lives) {
      await take(productIds[index]);
      const startAt = wall(time);
      time += good * seconds * 1000;
      await admin.call(reporting.report, { planId, good, startAt, endAt: wall(time) });
    }
  // Only the next take shows that the last tool was used up.
  await take(productIds[1]);

  const [oldId, triedId] = productIds;
  return { partId, operationId: operations[0].id, orderId, stepId, machineId, storeroomId, oldId, triedId };
}
