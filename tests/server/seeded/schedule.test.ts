import { expect } from 'vitest';
import { day, hour, minute } from '@shared/core/time';
import { downtimes, endDowntime } from '@shared/plant/downtime';
import { reporting } from '@shared/production/reporting';
import { schedule } from '@shared/production/schedule';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { scheduleByTheMinute } from './schedule/by-the-minute';
import { dateOf, instantOf, randomShop, timeOf } from './schedule/random-shop';
import { expectFed, expectInCalendar, expectNoOverlap } from './schedule/rules';
import { attempt, seededTest } from './seeded-run';

const sizes = { usual: { runs: 3, steps: 25 }, long: { runs: 40, steps: 80 } };

seededTest(
  'a random shop is scheduled without overlap, in its calendar and in order, whatever happens to it',
  sizes,
  async (run) => {
    const { random } = run;
    const shop = await startShop();
    const { admin, db, clock } = shop;
    const make = productionOf(shop);
    const plant = await randomShop(shop, random);
    const demand = (partId: number) => ({
      partId,
      quantity: random.between(5, 90),
      dueDate: dateOf(clock.now + random.between(0, 9) * day),
      priority: random.pick(['urgent', 'high', 'normal', 'normal']),
    });
    const plainParts = [await plant.addPart(true), await plant.addPart(true), await plant.addPart(true)];
    const partIds = [...plainParts, await plant.addPart(false), await plant.addPart(false), await plant.addPart(false)];
    const first = [];
    for (let count = random.between(4, 9); count > 0; count -= 1)
      first.push(await make.order(demand(random.pick(plainParts))));
    expect((await admin.call(schedule.propose, {})).plans).toMatchObject(scheduleByTheMinute(plant, first, clock.now));

    const all = (table) => db.selectFrom(table).selectAll().orderBy('id').execute();
    const read = async () => ({
      orders: await all('productionOrder'),
      steps: await all('orderStep'),
      plans: await all('productionPlan'),
    });
    let state = await read();
    const isDown = (machineId: number) =>
      plant.down.some(
        (down) => down.machineId === machineId && down.from <= clock.now + 15 * minute && down.until > clock.now,
      );
    const unfinished = () => state.plans.filter(({ good, scrap, quantity }) => good + scrap < quantity);
    const mustStay = () =>
      unfinished().filter((plan) => plan.pinned || (plan.good + plan.scrap > 0 && !isDown(plan.machineId)));
    const placeOf = ({ machineId, startAt, endAt, quantity }) => ({ machineId, startAt, endAt, quantity });

    async function checkProposal() {
      const { plans } = await admin.call(schedule.propose, {});
      expect([(await admin.call(schedule.propose, {})).plans, await read()]).toEqual([plans, state]);
      const work = plans.map((plan) => {
        const { good = 0, scrap = 0 } = state.plans.find(({ id }) => id === plan.planId) ?? {};
        const times = { startAt: instantOf(plan.startAt), endAt: instantOf(plan.endAt) };
        return { ...plan, ...times, left: plan.quantity - good, hasOutput: good + scrap > 0 };
      });
      expectNoOverlap(work);
      // A plan that scrap has left nothing to work on is done once its time is up.
      for (const plan of mustStay().filter(({ endAt }) => endAt > clock.now))
        expect(work.find(({ planId }) => planId === plan.id)).toMatchObject({ ...placeOf(plan), kept: true });
      for (const plan of work.filter(({ kept, planId }) => kept && planId))
        expect(placeOf(plan)).toEqual(placeOf(state.plans.find(({ id }) => id === plan.planId)));

      for (const order of state.orders) {
        const steps = state.steps.filter(({ orderId }) => orderId === order.id);
        const [operations, hasScrap] = [plant.routings.get(order.partId), steps.some(({ scrap }) => scrap > 0)];
        const workOn = (index: number) => work.filter(({ stepId }) => stepId === steps[index].id);
        for (const [index, step] of steps.entries()) {
          if (!hasScrap)
            expect(workOn(index).reduce((pieces, { left }) => pieces + left, step.good)).toBeGreaterThanOrEqual(
              order.quantity,
            );
          for (const plan of workOn(index).filter(({ kept }) => !kept)) {
            expect(plan.startAt).toBeGreaterThanOrEqual(clock.now);
            expect(operations[index].machineIds ?? [null]).toContain(plan.machineId);
            if (plan.machineId && !plan.hasOutput) expectInCalendar(plant, plan, operations[index], hasScrap);
            const waiting = index > 0 && steps[index - 1].good - step.good - step.scrap;
            if (index > 0) expectFed(plant, plan, operations[index], operations[index - 1], workOn(index - 1), waiting);
          }
        }
      }
    }

    const accepted = async (scenario) => {
      const { token } = (await admin.attempt(schedule.preview, scenario)).data ?? { token: `${clock.now}.none` };
      return { route: schedule.accept, input: { ...scenario, token } };
    };
    const reach = () => random.pick(['gaps', 'push', 'push', 'all']);
    const somePlan = () => random.pick(unfinished());
    const undoIds = [];
    const actions = {
      all: async () => ({ ...(await accepted({})), outcome: 'done' }),
      one: async () => {
        const { id } = await make.order(demand(random.pick(partIds)));
        state = await read();
        return { ...(await accepted({ orderIds: [id], reach: reach() })), outcome: 'done' };
      },
      rush: async () => ({
        ...(await accepted({ order: demand(random.pick(partIds)), reach: reach() })),
        outcome: 'done',
      }),
      change: () =>
        accepted({ change: { id: random.pick(state.orders).id, ...demand(0), reason: 'Customer' }, reach: reach() }),
      async breakdown() {
        const [machineId, until] = [random.pick(plant.machineIds), clock.now + random.between(1, 30) * hour];
        return accepted({
          breakdown: { machineId, downtime: { endAt: timeOf(until), reason: 'Broken' } },
          reach: reach(),
        });
      },
      move() {
        const startAt = timeOf(clock.now + random.between(0, 300) * 15 * minute);
        const { id, machineId } = somePlan();
        return {
          route: schedule.move,
          input: { id, machineId: random.pick([machineId, random.pick(plant.machineIds)]), startAt },
        };
      },
      split: () => ({ route: schedule.split, input: { id: somePlan().id, quantity: random.between(1, 30) } }),
      pin: () => ({ route: schedule.pin, input: { id: somePlan().id, pinned: random.between(0, 3) > 0 } }),
      undo: () => ({ route: schedule.undo, input: { id: undoIds.pop() ?? 1 } }),
      async report() {
        clock.advance(random.between(1, 400) * minute);
        for (const { id, endAt, backAt, kind } of await all('downtime'))
          if (kind === 'breakdown' && !backAt && endAt <= clock.now)
            await admin.call(endDowntime, { id, backAt: timeOf(endAt) });
        const plan = random.pick([...unfinished().filter(({ startAt }) => startAt < clock.now), somePlan()]);
        const good = random.pick([plan.quantity - plan.good, random.between(1, plan.quantity - plan.good)]);
        const times = { startAt: timeOf(clock.now - good * random.between(1, 5) * minute), endAt: timeOf(clock.now) };
        return {
          route: reporting.report,
          input: { planId: plan.id, good, scrap: random.pick([0, 0, 0, 2]), ...times },
        };
      },
    };
    const kinds = [...Object.keys(actions), 'report', 'report', 'move'];

    for (let count = 0; count < run.steps; count += 1) {
      const label = unfinished().length === 0 ? 'one' : count === 1 ? 'all' : random.pick(kinds);
      const request = await actions[label]();
      const { id: edited, change } = request.input;
      const staying = mustStay().filter(({ id, orderId }) => id !== edited && orderId !== change?.id);
      const { done, data, after } = await attempt(run, admin, request, { label, before: state, read });
      state = after;
      if (data?.undoId) undoIds.push(data.undoId);
      if (done && label === 'breakdown') {
        const [{ machineId, startAt, endAt }] = (await admin.call(downtimes.list, {})).rows.sort((a, b) => b.id - a.id);
        plant.down.push({ machineId, from: instantOf(startAt), until: instantOf(endAt) });
      }
      if (label !== 'undo')
        for (const plan of staying.filter(({ pinned, machineId }) => pinned || !isDown(machineId)))
          expect(placeOf(state.plans.find(({ id }) => id === plan.id)), `plan ${plan.id} stays`).toEqual(placeOf(plan));
      expectNoOverlap(unfinished().filter(({ endAt }) => endAt > clock.now));
      await checkProposal();
    }
  },
);
