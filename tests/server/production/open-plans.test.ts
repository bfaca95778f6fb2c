import { expect, test } from 'vitest';
import { hour } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { productionOrders } from '@shared/production/orders';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { clientOver } from '../../support/client';
import { productionOf } from '../../support/production';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

const permissions = ['production:output:report', 'production:plan:list', 'cutter:tool:take'];

async function start() {
  const shop = await startShop();
  const { given } = shop;
  const make = productionOf(shop);
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const [mill, second] = [await given.machine({ orgId: milling }), await given.machine({ orgId: milling })];
  const worker = (orgId: number) => given.user({ orgId, dataScope: '5', permissions });
  const { id: partId } = await make.part();
  async function open(machineId = mill.id, from = -2, until = 6) {
    const plan = { machineId, operatorId: undefined, startAt: make.at(from), endAt: make.at(until) };
    const order = await make.planned({ partId, plan });
    return { ...order.plans[0], orderId: order.id };
  }
  return { ...shop, make, milling, turning, mill, second, worker, open };
}

test('a plan without an operator shows everywhere, and an edit keeps, names or clears its operator', async () => {
  const { admin, db, make, mill, open } = await start();
  const plan = await open();
  const { id, orderId } = plan;
  const nobody = { operatorId: null, operatorName: null };

  expect(await admin.call(productionOrders.get, { id: orderId })).toMatchObject({
    status: 2,
    steps: [{ plans: [nobody] }],
    timeline: [{ what: expect.stringMatching(/^Planned 100 on [^,]+$/) }, {}, {}],
  });
  expect((await admin.call(productionPlans.list, {})).rows).toMatchObject([nobody]);
  expect(readSheet(await admin.download(productionPlans.export)).rows).toHaveLength(1);
  expect((await admin.call(productionPlans.ofMachine, { id: mill.id })).work?.current).toMatchObject(nobody);
  const { machines } = await admin.call(productionPlans.timeline, { firstDay: '2026-03-10', days: 1 });
  expect(machines.flatMap(({ plans }) => plans)).toMatchObject([nobody]);

  await db.updateTable('productionPlan').set({ basis: 'standard', workSeconds: 3600 }).execute();
  const edit = async (more: object) => {
    await admin.call(planning.edit, { ...plan, ...more });
    return make.row('productionPlan', id);
  };
  const scheduled = { basis: 'standard', workSeconds: 3600 };
  expect(await edit({ operatorId: admin.id })).toMatchObject({ operatorId: admin.id, ...scheduled });
  expect(await edit({ endAt: make.at(7) })).toMatchObject({ operatorId: admin.id, basis: 'hand', workSeconds: null });
  expect(await edit({ operatorId: null })).toMatchObject({ operatorId: null });
});

test("it is open to the people of its machine's workshop and of its teams, and to nobody else", async () => {
  const { admin, anonymous, send, given, make, companyId, milling, turning, worker, open } = await start();
  const { id, orderId } = await open();
  async function reach(person) {
    const codes = [
      await person.attempt(productionPlans.sheet, { id: orderId }),
      await person.attempt(reporting.report, make.outputForm(id, 1)),
    ].map(({ code }) => code);
    const [mine, listed] = [await person.call(productionPlans.mine, {}), await person.call(productionPlans.list, {})];
    return [mine.length, listed.total, ...codes];
  }

  for (const person of [
    await worker(milling),
    await worker(await given.org('Night team', milling)),
    await given.user({ role: 'operator' }),
  ])
    expect(await reach(person)).toEqual([1, 1, 200, 200]);
  for (const person of [
    await worker(turning),
    await worker(companyId),
    await given.user({ orgId: turning, dataScope: '3', permissions }),
  ])
    expect(await reach(person)).toEqual([0, 0, 403, 403]);
  const elsewhere = await given.user({ role: 'operator', orgId: turning });
  expect(await elsewhere.call(productionPlans.mine, {})).toEqual([]);

  const { code: pairingSecret, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Night', orgId: companyId });
  const [{ code: badge }] = (await admin.call(badges.issue, { userIds: [(await worker(milling)).id] })).people;
  const atCounter = clientOver(
    send,
    (await clientOver(send, token).call(deviceSession.signIn, { badge })).access_token,
  );
  expect(await atCounter.call(productionPlans.mine, {})).toMatchObject([{ id }]);
  expect((await atCounter.call(productionPlans.sheet, { id: orderId })).plans).toMatchObject([{ id }]);
  expect(await atCounter.attempt(reporting.report, make.outputForm(id, 1))).toMatchObject({ code: 200 });
});

test("a person is offered their own plans, then the one that they are working on, then each machine's nearest", async () => {
  const { db, given, make, milling, mill, second, worker, open } = await start();
  const person = await worker(milling);
  const [first, next] = [await open(mill.id, -2, 1), await open(mill.id, 1, 4), await open(mill.id, 4, 8)];
  const [far] = [await open(second.id, 50, 60), await open(second.id, 60, 70)];
  const [own] = (await make.planned({ operatorId: person.id })).plans;
  const offered = async () => (await person.call(productionPlans.mine, {})).map(({ id }) => id);

  expect(await offered()).toEqual([own.id, first.id, far.id, next.id]);
  await person.call(reporting.report, make.outputForm(next.id, 5));
  expect(await offered()).toEqual([own.id, next.id, first.id, far.id]);

  const { id: _, ...job } = await make.row('productionPlan', first.id);
  for (let count = 0; count < 12; count += 1) {
    const { id: machineId } = await given.machine({ orgId: milling });
    const jobs = [1, 5].map((hours) => ({
      ...job,
      machineId,
      startAt: job.endAt + hours * hour,
      endAt: job.endAt + (hours + 4) * hour,
    }));
    await db.insertInto('productionPlan').values(jobs).execute();
  }
  expect(await offered(), "a large workshop's machines offer no second plan").toHaveLength(4 + 12);
});

test('a take is for the open plan on the machine that it names, or else for the one that its taker last reported on', async () => {
  const { admin, given, clock, make, milling, turning, mill, second, worker, open } = await start();
  const { slotId } = await given.stockedSlot({ onHand: 20 });
  const [person, outsider] = [await worker(milling), await worker(turning)];
  const [here, there] = [await open(), await open(second.id, 3, 9), await open(mill.id, 6, 9)];
  const purposeOf = ({ machineId, orderId }) => ({ machineId, orderId });
  async function take(more = {}, as = person) {
    await as.call(tools.take, { slotId, quantity: 1, ...more });
    return purposeOf((await admin.call(movements.list, { orderByColumn: 'id', isAsc: 'desc' })).rows[0]);
  }
  const nothing = { machineId: null, orderId: null };

  expect(await take()).toEqual(nothing);
  expect(await take({ machineId: mill.id })).toEqual(purposeOf(here));
  expect(await take({ machineId: second.id })).toEqual({ machineId: second.id, orderId: null });
  expect(await outsider.call(productionPlans.running, { machineId: mill.id })).toEqual({ plan: null });
  expect(await outsider.attempt(tools.take, { slotId, quantity: 1, machineId: mill.id })).toMatchObject({ code: 403 });

  await person.call(reporting.report, make.outputForm(here.id, 5));
  expect(await take()).toEqual(purposeOf(here));
  clock.advance(2 * hour);
  await person.call(reporting.report, make.outputForm(there.id, 5));
  expect(await take()).toEqual(purposeOf(there));
  expect(await take({ orderId: here.orderId })).toEqual(purposeOf(here));
  const slip = { userId: person.id, occurredAt: make.at(-1.5) };
  expect((await admin.call(productionPlans.running, slip)).plan).toMatchObject(purposeOf(here));
  expect((await admin.call(productionPlans.running, { ...slip, machineId: mill.id })).plan).toMatchObject(
    purposeOf(here),
  );
  await person.call(reporting.report, make.outputForm(there.id, 95));
  expect(await take()).toEqual(nothing);

  const own = await make.planned({ operatorId: person.id, plan: { machineId: mill.id, startAt: make.at(-9) } });
  expect(await take({ machineId: mill.id })).toEqual({ machineId: mill.id, orderId: own.id });
});

test('a plan is refused on a machine that cannot do its operation, and on an operation that a supplier does', async () => {
  const { admin, db, given, make, mill, second } = await start();
  const { id: orderId, steps } = await make.order({ operations: ['Mill', 'Anodise'] });
  const other = await given.machine({ name: 'Saw' });
  const group = await db.insertInto('machineGroup').values({ name: 'Mills' }).returning('id').executeTakeFirstOrThrow();
  await given.product({ supplierName: 'Platers' });
  const supplier = await db.selectFrom('supplier').select('id').executeTakeFirstOrThrow();
  await db.updateTable('orderStep').set({ machineGroupId: group.id }).where('id', '=', steps[0].id).execute();
  await db.updateTable('orderStep').set({ supplierId: supplier.id }).where('id', '=', steps[1].id).execute();
  const line = (machineId: number) => ({ machineId, quantity: 50, startAt: make.at(), endAt: make.at(1) });
  const add = (machineId: number, stepId = steps[0].id) =>
    admin.attempt(planning.add, { orderId, plans: [{ stepId, ...line(machineId) }] });

  expect(await add(mill.id)).toMatchObject({ error: 'productionPlan.error.noneAble' });
  await db.updateTable('machine').set({ groupId: group.id }).where('id', '=', mill.id).execute();
  await db.insertInto('stepMachine').values({ stepId: steps[0].id, machineId: second.id }).execute();
  const cannot = { msg: expect.stringMatching(/^Saw cannot do “Mill”\. It runs on [^,]+, [^,]+\.$/) };
  expect(await add(other.id)).toMatchObject(cannot);
  expect(await add(mill.id, steps[1].id)).toMatchObject({ error: 'productionPlan.error.outsourced' });
  const [{ data }, named] = [await add(mill.id), await add(second.id)];
  expect(named).toMatchObject({ code: 200 });
  expect(await admin.attempt(planning.edit, { id: data.ids[0], ...line(other.id) })).toMatchObject(cannot);
  expect(await make.row('productionOrder', orderId)).toMatchObject({ status: 2 });
});
